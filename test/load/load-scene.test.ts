import { readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/limits.ts';
import { loadMesh, loadModel, loadTexture } from '../../src/load/load-resource.ts';
import { loadInput, loadScene } from '../../src/load/load-scene.ts';
import { Scene } from '../../src/scene/scene.ts';
import { pngOf, SAMPLES } from '../support/samples.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const naming = (reference) => ({ textures: { picture: reference } });
const widthIn = (scene) => scene.resources.textures.get('picture').image.width;

describe('formats', () => {
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 1,
    height: 1,
    tilewidth: 4,
    tileheight: 4,
    layers: [],
    tilesets: [],
  };
  test.each([
    ['a.txt', SAMPLES['.scene.json'], 'scene'],
    ['A.OBJ', SAMPLES['.obj'], 'obj'],
    ['upload', SAMPLES['.glb'], 'gltf'],
    ['map.xml', SAMPLES['.tmx'], 'tiled'],
    ['map.json', map, 'tiled'],
  ])('%s is told by its name or its content', async (name, contents, format) => {
    const url = pathToFileURL(join(scratchFolder({ [name]: contents }), name));
    expect((await loadInput(url, { onWarning() {} })).format).toBe(format);
  });

  test('an unknown type is refused without being quoted', async () => {
    const path = join(scratchFolder({ 'notes.txt': 'hunter2' }), 'notes.txt');
    const { message } = await loadScene(path).catch((error) => error);
    expect(message).toContain('notes.txt: this type of file cannot be rendered');
    expect(message).not.toContain('hunter2');
  });

  test('textures, meshes and models load for a scene built in code', async () => {
    expect(await loadTexture(pngOf(3, 2), { filter: 'linear' })).toMatchObject({
      filter: 'linear',
      image: { width: 3 },
    });
    expect((await loadMesh(Buffer.from(SAMPLES['.obj']))).bounds.max).toEqual([2, 1, 1]);
    const instance = (await loadModel(SAMPLES['.glb'])).instantiate(new Scene());
    expect(instance.walk().some((object) => object.mesh)).toBe(true);
  });
});

describe('references', () => {
  test.each([
    ['art/grüne Wiese.png', 'art/grüne Wiese.png'],
    ['art/grüne Wiese.png', 'art/gr%C3%BCne%20Wiese.png'],
    ['art/grüne Wiese.png', 'art/grüne Wiese.png'.normalize('NFD')],
    ['art/100%.png', 'art/100%.png'],
    ['art/a%20b.png', 'art/a%20b.png'],
    ['art/a.png', '.\\art\\a.png'],
    ['Art/A.PNG', 'art/a.png'],
    ['a.png', 'C:\\Users\\artist\\a.png'],
    ['../shared/地図.png', '../shared/地図.png'],
    ['a.jpg', 'a.jpg'],
    ['unused.png', `data:image/png;base64,${pngOf(5, 1).toString('base64')}`],
  ])('the file %s is found as %s', async (path, reference) => {
    const folder = scratchFolder({ [`game/${path}`]: pngOf(5, 1), 'game/a.json': naming(reference) });
    expect(widthIn(await loadScene(join(folder, 'game/a.json')))).toBe(5);
  });

  test.each(
    [
      ['folder.png', 'is a folder'],
      ['art\tiles.png', 'write a backslash twice'],
      [new TextDecoder().decode(Buffer.from('é.png', 'latin1')), 'as UTF-8'],
      ['huge.png', 'more than the limit'],
      ['secret.txt', 'is not a type of image file'],
      ['file:///a.png', 'is a URL'],
      ['\\\\localhost\\share\\a.png', 'is a URL'],
      ['a\0.png', 'cannot be read'],
      [`${'a/'.repeat(600)}.png`, 'is too long'],
    ].map((row) => row.reverse()),
  )('a refusal says that it %s', async (problem, reference) => {
    const folder = scratchFolder({ 'a.json': naming(reference), 'folder.png/a': '', 'secret.txt': '', 'huge.png': '' });
    if (reference === 'huge.png') truncateSync(join(folder, reference), LIMITS.fileBytes + 1);
    await expect(loadScene(join(folder, 'a.json'))).rejects.toThrow(problem);
  });

  test('a file that is not what it was named as is not quoted', async () => {
    const folder = scratchFolder({ 'a.json': naming('a.png'), 'a.png': 'hunter2' });
    const { message } = await loadScene(join(folder, 'a.json')).catch((error) => error);
    expect(message).toContain('a.png');
    expect(message).not.toContain('hunter2');
  });

  test('the caller hears of each file, found or not, and of warnings', async () => {
    const folder = scratchFolder({
      'a.json': { meshes: { a: 'a.obj' } },
      'a.obj': `mtllib a.mtl\nusemtl a\n${SAMPLES['.obj']}`,
    });
    const [files, warnings] = [new Set(), []];
    await loadScene(join(folder, 'a.json'), {
      onFile: (path) => files.add(path),
      onWarning: ({ message }) => warnings.push(message),
    });
    expect([...files]).toEqual(['a.json', 'a.obj', 'a.mtl'].map((name) => join(folder, name)));
    expect(warnings).toEqual([expect.stringContaining('a.mtl')]);
  });
});

describe('confinement', () => {
  function site() {
    const folder = scratchFolder({ 'root/in.png': pngOf(1, 1), 'root-2/out.png': pngOf(2, 1) });
    symlinkSync(join(folder, 'root-2'), join(folder, 'root/way'), 'junction');
    symlinkSync(join(folder, 'root'), join(folder, 'alias'), 'junction');
    const load = (reference, root) => {
      writeFiles(folder, { 'root/a.json': naming(reference) });
      return loadScene(join(folder, 'root/a.json'), { root: root && join(folder, root) });
    };
    return { folder, load };
  }

  test.each(['../root-2/out.png', '..\\root-2\\out.png', 'way/out.png', '../root-2/missing.png'])(
    'root keeps %s out',
    async (reference) => {
      await expect(site().load(reference, 'root')).rejects.toThrow('is outside the root folder');
    },
  );

  test('root allows what is inside, and is itself followed', async () => {
    const { load } = site();
    expect(widthIn(await load('../root/in.png', 'alias'))).toBe(1);
    expect(widthIn(await load('way/out.png'))).toBe(2);
    await expect(load('in.png', 'root-2')).rejects.toThrow('a.json: it is outside the root folder');
  });

  test('bytes reach only the files that come with them', async () => {
    const { folder } = site();
    const name = join(folder, 'root/a.json');
    const bytes = Buffer.from(JSON.stringify(naming('in.png')));
    await expect(loadScene(bytes, { name })).rejects.toThrow(/"in.png" does not exist.*in the option "files"/);
    expect(widthIn(await loadScene(bytes, { files: { 'IN.png': pngOf(7, 1) } }))).toBe(7);
  });

  test('a confined load runs no code', async () => {
    const folder = scratchFolder({
      'a.scene.js': 'throw new Error("it ran")',
      'b.json': { models: { a: 'a.scene.js' } },
    });
    const path = join(folder, 'a.scene.js');
    await expect(loadScene(path, { root: folder })).rejects.toThrow('cannot be confined');
    await expect(loadScene(readFileSync(path), { name: path })).rejects.toThrow('cannot be confined');
    await expect(loadScene(join(folder, 'b.json'))).rejects.toThrow('is not a type of model file');
  });
});
