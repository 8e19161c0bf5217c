import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Scene } from '../../src/scene/scene.ts';
import { fuzz, mutateJson, mutateText } from '../support/mutate.ts';
import { layer, modelOf, objects, render, sceneOf, tileset, tmx } from './maps.ts';

const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'];
const PACKED = deflateSync(Uint32Array.of(1, 2, 0, 0x2000_0003)).toString('base64');
const ANIMATION =
  '<tile id="0"><animation><frame tileid="1" duration="10"/><frame tileid="2" duration="20"/></animation></tile>';

const xmlMap = (orientation) =>
  tmx(
    {
      orientation,
      width: 2,
      height: 2,
      tilewidth: 4,
      tileheight: 4,
      hexsidelength: 2,
      skewx: 1,
      skewy: 2,
      parallaxoriginx: 3,
    },
    tileset({ margin: 0, spacing: 0 }, `<tileoffset x="1" y="2"/>${ANIMATION}`),
    '<tileset firstgid="4" source="loose.tsj"/>',
    `<group name="g" offsetx="1.5" opacity="0.5" parallaxx="0.5" tintcolor="#80ff00">${layer('1,4,2147483650,0', { width: 2, height: 2 })}</group>`,
    `<layer><data encoding="base64" compression="zlib"><chunk x="-2" y="0" width="2" height="2">${PACKED}</chunk></data></layer>`,
    objects([
      { gid: 1, x: 1, y: 2, width: 3, height: 4, rotation: 30 },
      { template: 'post.tx', x: 2 },
    ]),
    '<objectgroup><object x="1"><polygon points="0,0 1,2"/><properties><property name="a" type="int" value="1"/></properties></object></objectgroup>',
    '<imagelayer offsety="3" repeatx="1" mode="add"><image source="sheet.png" trans="610709"/></imagelayer>',
  );

const jsonMap = (orientation) => ({
  orientation,
  infinite: true,
  width: 2,
  height: 2,
  tilewidth: 5,
  tileheight: 3,
  staggeraxis: 'x',
  tilesets: [{ firstgid: 1, source: 'loose.tsj' }],
  properties: [{ name: 'a', type: 'list', value: [{ type: 'int', value: 1 }] }],
  layers: [
    {
      type: 'group',
      offsetx: 1,
      layers: [{ type: 'tilelayer', x: 0, chunks: [{ x: 0, y: -1, width: 2, height: 1, data: [1, 3] }] }],
    },
    {
      type: 'objectgroup',
      objects: [{ gid: 1, x: 1, y: 1, width: 2 }, { polyline: [{ x: 0, y: 1 }] }, { text: { text: 'a' } }],
    },
    { type: 'imagelayer', image: 'sheet.png', repeaty: true, opacity: 1, visible: true },
  ],
});

const LOOSE = {
  tilerendersize: 'grid',
  fillmode: 'preserve-aspect-fit',
  tileoffset: { x: 1, y: 1 },
  tiles: [
    { id: 0, image: 'sheet.png', x: 1, y: 0, width: 2, height: 1, animation: [{ tileid: 2, duration: 5 }] },
    { id: 2, image: 'sheet.png' },
  ],
};
const TEMPLATE =
  '<template><tileset firstgid="1" source="loose.tsj"/><object gid="3" width="2" height="2" rotation="90"/></template>';
const WORLD = {
  maps: [{ fileName: 'm_0_1.tmx', x: 3, y: 0, width: 8, height: 8 }],
  patterns: [{ regexp: 'm_(\\d+)_(\\d+)', multiplierX: 8, multiplierY: 8, offsetX: 1, mapWidth: 8, mapHeight: 8 }],
};

/** Each gives a source, and the files that it replaces. */
const MUTANTS = {
  'XML maps': (orientation, seed) => [mutateText(xmlMap(orientation), seed)],
  'JSON maps': (orientation, seed) => [mutateJson(jsonMap(orientation), seed)],
  tilesets: (orientation, seed) => [
    xmlMap(orientation),
    { 'loose.tsj': JSON.stringify(mutateJson(LOOSE, seed)) ?? '' },
  ],
  templates: (orientation, seed) => [xmlMap(orientation), { 'post.tx': mutateText(TEMPLATE, seed) }],
  worlds: (orientation, seed) => [mutateJson(WORLD, seed), { 'm_0_1.tmx': xmlMap(orientation) }],
};

test.for(Object.entries(MUTANTS))('mutated %s are drawn or refused', async ([, mutate]) => {
  const { accepted, refused } = await fuzz(async (seed) => {
    const [source = '', replaced] = mutate(ORIENTATIONS[seed % ORIENTATIONS.length], seed);
    const options = { files: { 'loose.tsj': LOOSE, 'post.tx': TEMPLATE, ...replaced }, fit: 32 };
    const scene = seed % 2 === 0 ? await sceneOf(source, options) : new Scene({ viewport: [32, 32] });
    if (seed % 2 === 1) scene.add((await modelOf(source, options)).instantiate(scene));
    await render(scene, { time: 0.015 });
  }, 150);
  expect(Math.min(accepted, refused)).toBeGreaterThan(5);
});
