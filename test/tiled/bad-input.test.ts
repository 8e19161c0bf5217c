import { deflateSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { layer, objects, sceneOf, tileset, tmx } from './maps.ts';

const packed = (compression, bytes, values = '') =>
  tmx(
    {},
    tileset(),
    `<layer ${values}><data encoding="base64" compression="${compression}">${bytes.toString('base64')}</data></layer>`,
  );
const json = (layers) => ({ width: 1, height: 1, tilewidth: 2, tileheight: 2, layers });
const ZEROS = Buffer.alloc(1 << 24);
const LOST_TILESET = '<tileset firstgid="10" source="lost.tsx"/>';
const GOOD = tmx({}, tileset(), layer(1));

const files = {
  'component.tsx': 'export const secret = 1;',
  'other.tmx': GOOD,
  'loop.tx': '<template><object template="loop.tx" gid="1"/></template>',
  'broken.png': 'not a picture',
};

test.for<[string, unknown, RegExp]>([
  ['an empty file', '', /^level.tmx: the file is empty/],
  ['UTF-16', Buffer.from(`\uFEFF${GOOD}`, 'utf16le'), /not UTF-8/],
  ['a tileset', tileset(), /is a tileset, not a Tiled map or world/],
  ['a file cut short', GOOD.slice(0, -20), /^level.tmx:4: the XML is broken.*cut short/],
  [
    'an entity',
    GOOD.replace('<map', '<!DOCTYPE map [<!ENTITY a SYSTEM "other.tmx">]><map class="&a;"'),
    /entity isn't defined/,
  ],
  ['deep elements', `<map>${'<a>'.repeat(100_000)}`, /nested too deeply/],
  ['deep groups', tmx({}, '<group>'.repeat(200) + '</group>'.repeat(200)), /nested more than 128 deep/],
  ['no width', tmx({ width: undefined }), /^level.tmx:2: <map>: "width" is missing/],
  ['cells of no size', tmx({ tilewidth: 0 }), /<map> tilewidth: 0 is not a whole number from 1/],
  ['an unknown orientation', tmx({ orientation: 'isometrik' }), /Did you mean "isometric"\?/],
  ['an offset that is no number', tmx({}, layer(0, { offsetx: '1,5' })), /:3: <layer> offsetx: "1,5" is not a number/],
  ['an endless offset', tmx({}, layer(0, { offsetx: '1e999' })), /too large/],
  ['a bad colour', tmx({}, layer(0, { tintcolor: '#12' })), /"#12" is not a colour/],
  ['too few cells', tmx({ width: 3 }, layer('0,0')), /there are 2 cells, but its width and height call for 3/],
  ['no data', tmx({}, '<layer/>'), /there are 0 cells/],
  ['a word among the cells', tmx({ width: 3 }, layer('0,1x,0')), /cell 2 is "1x"/],
  ['a gap among the cells', tmx({ width: 2 }, layer('0,,0')), /cell 2 is ""/],
  ['a gid past 32 bits', tmx({}, layer('4294967297')), /cell 1 is 4294967297/],
  [
    'a JSON cell that is no gid',
    json([{ type: 'tilelayer', data: [1.5] }]),
    /^level.tmx:9: layers\[0\].data: cell 1 is 1.5/,
  ],
  ['JSON layers that are no list', json('x'), /layers: "x" is not a list/],
  ['bad base64', tmx({}, '<layer><data encoding="base64">*</data></layer>'), /not base64/],
  ['damaged zlib', packed('zlib', deflateSync(Buffer.alloc(4)).subarray(0, 6)), /zlib data is damaged/],
  ['a zlib bomb', packed('zlib', deflateSync(ZEROS)), /holds more than the 1 cells/],
  ['a zstd bomb', packed('zstd', zstdCompressSync(ZEROS)), /holds more than the 1 cells/],
  ['a huge layer', packed('zlib', deflateSync(ZEROS), 'width="99999" height="99999"'), /more than 134217728 cells/],
  [
    'a gid past its tileset',
    tmx({ width: 2 }, tileset(), layer('1,4')),
    /^level.tmx:4: .*layer "Ground", column 1, row 0, no tileset has gid 4/,
  ],
  ['a gid with no tileset', tmx({}, objects([{ gid: 7 }])), /^level.tmx:3: <object> gid: no tileset has gid 7/],
  ['a gid past the limit', tmx({}, tileset({ firstgid: 200_000_000 }), layer(200_000_000)), /past the limit/],
  [
    'a missing frame',
    tmx({}, tileset({}, '<tile id="0"><animation><frame tileid="8"/></animation></tile>'), layer(1)),
    /has no tile 8/,
  ],
  ['a missing tileset', tmx({}, LOST_TILESET, layer(10)), /^level.tmx:3: <tileset> source: "lost.tsx"/],
  [
    'a missing picture',
    tmx({}, tileset({}, '', { source: 'lost.png' }), layer(1)),
    /^level.tmx:3: <image>: "lost.png"/,
  ],
  ['a broken picture', tmx({}, '<imagelayer><image source="broken.png"/></imagelayer>'), /broken.png: it is not a PNG/],
  ['a missing template', tmx({}, objects([{ template: 'lost.tx' }])), /<object> template: "lost.tx"/],
  [
    'a template of itself',
    tmx({}, tileset(), objects([{ template: 'loop.tx' }])),
    /^loop.tx:1: .*no tileset has gid 1/,
  ],
  [
    'code named as a tileset',
    tmx({}, '<tileset firstgid="1" source="component.tsx"/>', layer(1)),
    /^component.tsx: the file is not a Tiled tileset.$/,
  ],
  ['a URL', tmx({}, tileset({}, '', { source: 'https://example.invalid/a.png' }), layer(1)), /URL/],
])('%s is refused', async ([, source, message]) => {
  const error = await sceneOf(source, { files }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test.for([
  ['an unused tileset', [LOST_TILESET], /"lost.tsx"/],
  ['an unused picture', [tileset({ firstgid: 10 }, '', { source: 'lost.png' })], /"lost.png"/],
  ['a hidden layer', [LOST_TILESET, layer(10, { visible: 0 })], /"lost.tsx"/],
  ['an object in a hidden group', [`<group visible="0">${objects([{ gid: 9 }])}</group>`], /no tileset has gid 9/],
])('a fault in %s is only a warning', async ([, parts, message]) => {
  const warnings = [];
  await sceneOf(tmx({}, tileset(), layer(1), ...parts), { warnings });
  expect(warnings).toEqual([expect.stringMatching(message)]);
});
