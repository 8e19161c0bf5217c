import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createRenderer, decodeImage, loadScene } from '../../src/index.ts';
import { startPreview } from '../../src/preview/server.ts';
import { project } from '../support/project.ts';

const GAME = `import { Scene } from 'ckrender';
import { speed } from './speed.ts';
export default () => {
  const scene = new Scene({ viewport: [64, 8], background: 'black' });
  const { transform } = scene.add({ mesh: 'quad', color: 'red', scale: 4 });
  const update = ({ input }) => transform.translate(speed * input.x, 0);
  return { scene, stepsPerSecond: 1, update, status: () => ({ x: transform.position[0] }) };
};`;
const FILES = { 'game.scene.ts': GAME, 'speed.ts': 'export const speed = 2;' };
const keys = (time, x) => ({ time, x, y: 0, z: 0, w: 0, buttons: [] });

async function open(files) {
  const at = project(files);
  const preview = await startPreview(at(Object.keys(files)[0]), { threads: 1 });
  onTestFinished(() => preview[Symbol.asyncDispose]());
  const post = (path, body) =>
    fetch(preview.url + path, { method: 'POST', body: JSON.stringify({ time: 0, mode: 'normal', ...body }) });
  async function frame(body) {
    const response = await post('frame', body);
    if (!response.ok) throw new Error(await response.text());
    const bytes = await response.arrayBuffer();
    const end = 4 + new Uint32Array(bytes, 0, 1)[0];
    return { ...JSON.parse(Buffer.from(bytes, 4, end - 4)), pixels: new Uint32Array(bytes.slice(end)) };
  }
  /** Does something to the files, and waits for the page to be told. */
  async function change(edit) {
    const reader = (await fetch(`${preview.url}changes`)).body.getReader();
    await reader.read();
    edit();
    await reader.read();
    await reader.cancel();
  }
  return { at, url: preview.url, post, frame, change };
}

test('a saved frame and a replay of the saved input both equal what was shown', async () => {
  const { at, url, post, frame } = await open(FILES);
  await frame({ time: 1 });
  await frame({ time: 3.5, controls: [keys(1, 1)] });
  const shown = await frame({ time: 6, controls: [keys(3.5, -1), keys(5, 0)] });
  expect(shown.status).toEqual({ x: 4 });

  const saved = await decodeImage(await (await post('png', { time: 6 })).bytes(), 'saved.png');
  expect(saved.pixels).toEqual(shown.pixels);
  writeFileSync(at('saved.json'), await (await fetch(`${url}input`)).text());
  await using renderer = await createRenderer({ threads: 1 });
  const replayed = await renderer.render(await loadScene(at('game.scene.ts'), { input: at('saved.json') }), {
    time: 6,
  });
  expect(replayed.pixels).toEqual(shown.pixels);
});

test('a changed import reloads the game and replays the keys; an error lasts until it is mended', async () => {
  const { at, frame, change } = await open(FILES);
  expect((await frame({ time: 3, controls: [keys(0, 1)] })).status).toEqual({ x: 6 });
  await change(() => writeFileSync(at('speed.ts'), '\nexport const speed = ;'));
  await expect(frame({ time: 3 })).rejects.toThrow('speed.ts:2: SyntaxError');
  await change(() => {
    writeFileSync(at('speed.tmp'), 'export const speed = 5;');
    renameSync(at('speed.tmp'), at('speed.ts'));
  });
  expect((await frame({ time: 3 })).status).toEqual({ x: 15 });
});

test('a file that was missing is noticed when it comes', async () => {
  const scene = { viewport: [4, 4], meshes: { it: 'it.obj' }, objects: [{ mesh: 'it' }] };
  const { at, frame, change } = await open({ 'a.scene.json': JSON.stringify(scene) });
  await expect(frame()).rejects.toThrow('"it.obj" does not exist');
  await change(() => writeFileSync(at('it.obj'), 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'));
  expect((await frame()).stats.triangles).toBe(1);
});

describe('the view', () => {
  const objects = [{ mesh: 'cube', color: 'red', position: [2, 1, 0], scale: [6, 4, 2] }];
  const file = (camera) => ({ 'a.scene.json': JSON.stringify({ viewport: [32, 32], camera, objects }) });
  const lens = { type: 'perspective', lookAt: [0, 0, 0] };

  test.each([
    ['pans and zooms in 2D', { zoom: 2 }, { pan: [6, -4], zoom: 1.5 }, { position: [3, -2], zoom: 3 }],
    ['orbits in 3D', { ...lens, position: [0, 0, 20] }, { yaw: 90, zoom: 2 }, { ...lens, position: [10, 0, 0] }],
  ])('%s, and leaves the scene as it was', async (_, camera, change, changed) => {
    const { frame } = await open(file(camera));
    const before = await frame();
    const { pixels } = await frame({ view: { pan: [0, 0], zoom: 1, yaw: 0, pitch: 0, ...change } });
    expect(pixels).not.toEqual(before.pixels);
    expect(pixels).toEqual((await (await open(file(changed))).frame()).pixels);
    expect((await frame()).pixels).toEqual(before.pixels);
  });
});

describe('refusals', () => {
  async function statusOf(url, path, headers) {
    const [response] = await once(request(url, { path, headers }).end(), 'response');
    return response.resume().statusCode;
  }

  test('it answers only its own host and origin', async () => {
    const { url } = await open(FILES);
    const { port } = new URL(url);
    expect(url).toBe(`http://127.0.0.1:${port}/`);
    for (const [headers, status] of [
      [{}, 200],
      [{ host: `localhost:${port}`, origin: `http://localhost:${port}` }, 200],
      [{ host: `example.test:${port}` }, 403],
      [{ origin: 'http://example.test' }, 403],
      [{ origin: 'http://127.0.0.1:1' }, 403],
      [{ origin: 'null' }, 403],
      [{ 'sec-fetch-site': 'cross-site' }, 403],
      [{ 'sec-fetch-site': 'same-site' }, 403],
    ]) {
      expect([headers, await statusOf(url, '/input', headers)]).toEqual([headers, status]);
    }
  });

  test('it serves no file', async () => {
    const { at, url } = await open(FILES);
    for (const path of ['/speed.ts', '/../speed.ts', encodeURI(at('speed.ts')), '/package.json', '/constructor']) {
      expect([path, await statusOf(url, path)]).toEqual([path, 404]);
    }
  });

  test('a malformed request leaves it working', async () => {
    const { url, post, frame } = await open(FILES);
    expect((await post('frame', { time: 'soon' })).status).toBe(400);
    expect((await fetch(`${url}frame`, { method: 'POST', body: '{' })).status).toBe(400);
    expect((await frame()).width).toBe(64);
  });

  test('a missing input or a port in use stops it from starting', async () => {
    const { at, url } = await open(FILES);
    await expect(startPreview(at('gane.scene.ts'))).rejects.toThrow('Did you mean "game.scene.ts"?');
    const port = Number(new URL(url).port);
    await expect(startPreview(at('game.scene.ts'), { port })).rejects.toThrow('cannot be used (EADDRINUSE)');
  });
});
