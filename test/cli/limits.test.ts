// Each limit is passed by an input of its own, which the command must refuse within a cap on memory and time.
import { existsSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/limits.ts';
import { BIN, run } from '../support/command.ts';
import { pngOf, SAMPLES } from '../support/samples.ts';
import { scratchFolder } from '../support/scratch.ts';

const MEGABYTES = 256;
const MILLISECONDS = 60_000;
const LIBRARY = new URL('../../dist/index.js', import.meta.url);
const REPORT_PEAK = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

/** A PNG whose header claims a size, and whose data is next to nothing. */
function claiming(width, height) {
  const png = pngOf(1, 1);
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const scene = (json, others = {}) => ({ files: { 'a.json': json, ...others } });
const obj = (text) => ({ files: { 'a.obj': `v 0 0 0\nv 1 0 0\nv 0 1 0\n${text}` } });
const withOptions = (options) => ({ ...scene({}), options });
const textured = (...pictures) =>
  scene(
    { textures: Object.fromEntries(pictures.map((_, i) => [i, `${i}.png`])) },
    Object.fromEntries(pictures.map((png, i) => [`${i}.png`, png])),
  );
const tiled = (tileSize, objects = []) => ({
  textures: { a: 'a.png' },
  tilesets: { a: { texture: 'a', tileSize } },
  objects,
});

/** Accessors with no buffer are all zeros, so a few bytes can ask for any number of elements. */
const zeros = (type, count, componentType = 5126) => ({ type, count, componentType });
const gltf = (accessors, primitive = {}, nodes = [{ mesh: 0 }]) => ({
  asset: { version: '2.0' },
  scenes: [{ nodes: nodes.map((_, i) => i) }],
  nodes,
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, ...primitive }] }],
  accessors,
});

const tmx = (side, content) => ({
  files: {
    'a.tmx': SAMPLES['.tmx']
      .replace(/<layer.*/, content)
      .replace('width="2" height="2"', `width="${side}" height="${side}"`),
  },
});
const layer = (side, data) => `<layer width="${side}" height="${side}">${data}</layer>`;

const game = (body, options) => ({
  options,
  files: {
    'a.js': `import { chunkGrid, ChunkStream, GameObject, Scene } from 'ckrender';
      export default () => { const scene = new Scene(); ${body}; return { scene, update() {} }; };`,
  },
});
const streamed = (size, load) =>
  game(
    `scene.streams.push(new ChunkStream({ parent: scene.add({}), chunks: chunkGrid({ size: [${size}, ${size}], load: ${load} }) }))`,
  );

/**
 * Where the input itself must be large, it sets a higher cap. `length` pads the first file with zeros. A limit on
 * memory in use is `lowered`, since reaching it would take gigabytes.
 */
const CASES = {
  pictureSide: (limit) => scene({ viewport: [limit + 1, 1] }),
  framePixels: () => withOptions('--size 20000x20000 --frames 2'),
  textureSide: (limit) => textured(claiming(limit + 1, 1)),
  texturePixels: () => textured(claiming(20_000, 20_000)),
  modelTexturePixels: () => textured(...times(5, () => claiming(16_384, 16_384))),
  vertices: (limit) => scene(gltf([zeros('VEC3', limit + 1)], { mode: 0 })),
  primitives: (limit) => scene(gltf([zeros('VEC3', 3), zeros('SCALAR', 3 * limit + 3, 5121)], { indices: 1 })),
  mapSide: (limit) =>
    scene(tiled([1, 1], [{ tilemap: { tileset: 'a', columns: limit + 1 } }]), { 'a.png': pngOf(1, 1) }),
  modelBytes: () =>
    scene(
      gltf(
        times(101, () => zeros('VEC3', 3_000_000)),
        { targets: times(100, (i) => ({ POSITION: i + 1 })) },
      ),
    ),
  modelPrimitives: () =>
    scene(
      gltf(
        [zeros('VEC3', 1_000_000)],
        { mode: 0 },
        times(1001, () => ({ mesh: 0 })),
      ),
    ),
  nesting: (limit) => scene(`{"objects": [${'{"children": ['.repeat(limit + 1)}${']}'.repeat(limit + 1)}]}`),
  thickness: (limit) => scene({ objects: [{ mesh: 'quad', thickness: limit + 1 }] }),
  fileBytes: (limit) => ({ files: { 'a.glb': '' }, length: limit + 1 }),
  textBytes: (limit) => ({ ...scene('{'), length: limit + 1 }),
  jsonBrackets: (limit) => scene(`[${'[],'.repeat(limit)}0]`),
  jsonValues: (limit) => ({ ...scene(`[${'0,'.repeat(limit + 1)}0]`), megabytes: 600 }),
  jsonDepth: () => scene('['.repeat(1_000_000) + ']'.repeat(1_000_000)),
  sceneObjects: () =>
    scene(
      { models: { a: 'b.gltf' }, objects: times(2000, () => ({ model: 'a' })) },
      {
        'b.gltf': gltf(
          [zeros('VEC3', 3)],
          {},
          times(2000, () => ({ mesh: 0 })),
        ),
      },
    ),
  sceneBytes: () => ({
    ...scene(
      { models: Object.fromEntries(times(1000, (i) => [i, 'b.gltf'])) },
      { 'b.gltf': gltf([zeros('VEC3', 300_000)]) },
    ),
    lowered: 50_000_000,
  }),
  sceneTiles: () => scene(tiled([1, 1]), { 'a.png': pngOf(2100, 2100) }),
  gameSteps: () => game('', '--time 1e9'),
  chunksInView: () => streamed(1, '() => undefined'),
  chunkBytesInView: () => streamed(100, '() => ({ object: new GameObject(), bytes: 2 ** 30 })'),
  faceCorners: (limit) => obj(`f${' 1 2 3'.repeat(limit)}`),
  materials: (limit) => obj(times(limit + 1, (i) => `usemtl ${i}\nf 1 2 3\n`).join('')),
  frames: (limit) => withOptions(`--frames ${limit + 1}`),
  tiledCells: () =>
    tmx(
      20_000,
      layer(
        20_000,
        `<data encoding="base64" compression="zlib">${deflateSync(Buffer.alloc(1 << 24)).toString('base64')}</data>`,
      ),
    ),
  tiledGid: (limit) => {
    const { files } = tmx(1, layer(1, `<data encoding="csv">${limit + 1}</data>`));
    return { files: { 'a.tmx': files['a.tmx'].replace('firstgid="1"', `firstgid="${limit + 1}"`) } };
  },
  tiledNesting: (limit) => tmx(1, '<group>'.repeat(limit + 1) + '</group>'.repeat(limit + 1)),
  lights: (limit) => scene({ lights: times(limit + 1, () => ({ type: 'ambient' })) }),
  threads: (limit) => withOptions(`--threads ${limit + 1}`),
};

test.each(Object.entries(LIMITS))('input past %s is refused with little memory', async (name, limit) => {
  await expectRefusal(name, CASES[name](limit));
});

test('the pictures of a map are limited together', async () => {
  const sheet = (i) => `<imagelayer><image source="${i}.png"/></imagelayer>`;
  const png = pngOf(1000, 1000);
  const { files } = tmx(1, times(200, sheet).join(''));
  const pictures = Object.fromEntries(times(200, (i) => [`${i}.png`, png]));
  await expectRefusal('modelTexturePixels', { files: { ...files, ...pictures }, lowered: 5_000_000 });
});

async function expectRefusal(name, { files, options, length, lowered, megabytes = MEGABYTES }) {
  const limit = lowered ?? LIMITS[name];
  const cwd = scratchFolder(files);
  const [input] = Object.keys(files);
  if (length) truncateSync(join(cwd, input), length);
  const node = [`--max-old-space-size=${megabytes}`, '--import', REPORT_PEAK];
  if (lowered)
    node.push(
      '--import',
      `data:text/javascript,import { LIMITS } from ${JSON.stringify(LIBRARY)}; LIMITS.${name} = ${lowered}`,
    );
  const command = ['render', input, '-o', 'out.png', ...(options?.split(' ') ?? [])];
  const { status, stdout, stderr } = await run(process.execPath, [...node, BIN, ...command], {
    cwd,
    timeout: MILLISECONDS,
  });

  expect([status, stderr.replaceAll(',', '')]).toEqual([2, expect.stringContaining(String(limit))]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(Number(stdout) / 1024).toBeLessThan(megabytes);
  expect(existsSync(join(cwd, 'out.png'))).toBe(false);
}
