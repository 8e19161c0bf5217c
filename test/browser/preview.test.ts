import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createRenderer, decodeImage, loadScene } from '../../src/index.ts';
import { launchChromium } from '../support/chromium.ts';
import { BIN, PROJECT } from '../support/command.ts';
import { project } from '../support/project.ts';

const FOLLOW = join(PROJECT, 'examples/follow.scene.ts');

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

const poll = (read) => expect.poll(read, { timeout: 30_000 });

/** Runs `ckrender preview`, and opens the address that it prints. */
async function open(input) {
  const server = spawn(process.execPath, [BIN, 'preview', input], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const page = await browser.newPage({ viewport: { width: 1120, height: 740 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    server.kill();
    expect(errors).toEqual([]);
  });
  await page.goto(/http\S+/.exec(String(await once(server.stdout, 'data')))[0]);
  await page.locator('#stats dd, #error:not(:empty)').first().waitFor();

  const click = (name) => page.getByRole('button', { name }).click();
  return {
    page,
    server,
    click,
    valueOf: async (name) => Number(await page.locator(`dt:text-is("${name}") + dd`).first().textContent()),
    /** The canvas's pixels, as text that is quick to compare. */
    picture: () =>
      page.evaluate(async () => {
        const canvas = document.querySelector('canvas');
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return new Uint8Array(await crypto.subtle.digest('SHA-1', data)).join();
      }),
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent('download'), click(name)]);
      return { name: file.suggestedFilename(), path: await file.path() };
    },
    seek: (time) =>
      page.getByRole('slider').evaluate((slider, value) => {
        slider.value = value;
        slider.dispatchEvent(new Event('input'));
      }, String(time)),
  };
}

const digest = async ({ pixels }) => new Uint8Array(await crypto.subtle.digest('SHA-1', pixels.slice())).join();

async function rendered(input, options, loadOptions) {
  await using renderer = await createRenderer({ threads: 1 });
  return await digest(await renderer.render(await loadScene(input, loadOptions), options));
}

test('the keys play exercise 9-1, and the saved input replays to the saved frame', async () => {
  const { page, valueOf, picture, download, seek } = await open(FOLLOW);
  for (const [key, name, least] of [
    ['ArrowRight', 'x', 50],
    ['KeyW', 'y', 50],
    ['Home', 'angle', 20],
    ['PageUp', 'scale', 55],
  ]) {
    await page.keyboard.down(key);
    await poll(() => valueOf(name)).toBeGreaterThan(least);
    await page.keyboard.up(key);
  }
  expect(await valueOf('objects culled')).toBeGreaterThan(50);
  expect(await valueOf('frames a second')).toBeGreaterThan(0);
  expect(await page.getByRole('button', { name: 'Depth' }).isDisabled()).toBe(true);

  await page.keyboard.press('F4');
  const time = Math.floor(10 * Number(await page.getByRole('slider').inputValue()) - 1) / 10;
  await seek(time);
  const input = await download('Save input');
  expect(input.name).toBe('follow.input.json');
  const replayed = await rendered(FOLLOW, { time }, { input: input.path });
  expect(replayed).not.toBe(await rendered(FOLLOW, { time }));
  await poll(picture).toBe(replayed);
  const frame = await download('Save frame');
  expect(await digest(await decodeImage(readFileSync(frame.path), frame.name))).toBe(replayed);
});

test("CK's mode keys and the slider show what render draws", async () => {
  const figure = join(PROJECT, 'scenes/ck/17-3-walking-figure.scene.json');
  const { page, picture, seek } = await open(figure);
  await seek(1.25);
  for (const [key, mode] of [
    ['F2', 'wireframe'],
    ['F3', 'depth'],
    ['F1', 'normal'],
  ]) {
    await page.keyboard.press(key);
    await poll(picture).toBe(await rendered(figure, { time: 1.25, mode }));
  }
  expect(await page.getByRole('button', { name: 'Save input' }).isDisabled()).toBe(true);
});

test('dragging pans with the pointer, the wheel zooms, and a double click goes back', async () => {
  const scene = (position) =>
    JSON.stringify({ camera: { position }, objects: [{ mesh: 'quad', color: 'red', scale: 90 }] });
  const at = project({ 'a.scene.json': scene([0, 0]), 'panned.scene.json': scene([-40, 30]) });
  const { page, picture } = await open(at('a.scene.json'));
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(340, 330);
  await page.mouse.up();
  const panned = await rendered(at('panned.scene.json'));
  await poll(picture).toBe(panned);
  await page.mouse.wheel(0, -200);
  await poll(picture).not.toBe(panned);
  await page.mouse.dblclick(300, 300);
  await poll(picture).toBe(await rendered(at('a.scene.json')));
});

test('dragging orbits a 3D scene', async () => {
  const objects = [{ mesh: 'cube', color: 'red', position: [1, 0, 0] }];
  const scene = (position) => JSON.stringify({ camera: { type: 'perspective', position, lookAt: [0, 0, 0] }, objects });
  const at = project({ 'a.scene.json': scene([0, 0, 5]), 'left.scene.json': scene([-5, 0, 0]) });
  const { page, picture } = await open(at('a.scene.json'));
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(525, 300);
  await poll(picture).toBe(await rendered(at('left.scene.json')));
});

test('an error shows as text, and the picture comes back when the file is mended', async () => {
  const at = project({ 'a.scene.json': '{\n"background": "<b>red</b>" }' });
  const { page, picture } = await open(at('a.scene.json'));
  const error = () => page.locator('#error').textContent();
  await poll(error).toContain('a.scene.json:2: background: "<b>red</b>" is not a colour');
  expect(await page.locator('b').count()).toBe(0);
  writeFileSync(at('a.scene.json'), '{ "background": "teal" }');
  await poll(picture).toBe(await rendered(at('a.scene.json')));
  expect(await error()).toBe('');
});

test('Ctrl-C stops the server, and the page says so', async () => {
  const { page, server } = await open(FOLLOW);
  server.kill('SIGINT');
  await once(server, 'exit');
  await poll(() => page.locator('#error').textContent()).toContain('The preview has stopped');
});
