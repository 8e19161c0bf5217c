import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { ckrender } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import {
  colorOf,
  draw,
  layer,
  objects,
  picture,
  png,
  render,
  rgbaOf,
  rowsOf,
  sceneOf,
  SHEET,
  tileset,
  tmx,
} from './maps.ts';

const only = (column) => Array.from({ length: 7 }, (_, i) => (i === column ? 1 : 0));

/** Seven things side by side, so that a digit tells of each. */
const MAP = tmx(
  { width: 7 },
  tileset(),
  layer(only(0), { name: 'Floor' }),
  `<group name="House">${layer(only(1), { name: 'Walls' })}${layer(only(2), { name: 'Roof', visible: 0 })}</group>`,
  objects([
    { name: 'Cat', gid: 1, x: 6, y: 2 },
    { name: 'Dog', gid: 1, x: 8, y: 2 },
    { name: 'Ghost', gid: 1, x: 10, y: 2, visible: 0 },
  ]),
  '<imagelayer name="Sky" offsetx="12"><image source="sheet.png"/></imagelayer>',
);

const shown = async (options) =>
  [...(await draw(MAP, options))[0].matchAll(/a/g)].map(({ index }) => index / 2).join('');

describe('choosing what is drawn', () => {
  test.for([
    [{}, '01346'],
    [{ hideLayers: ['floor', 'HOUSE'] }, '346'],
    [{ showLayers: ['house'] }, '1'],
    [{ showLayers: ['Walls', 'Sky'] }, '16'],
    [{ showLayers: ['House'], hideLayers: ['Walls'], ignoreVisibility: true }, '2'],
    [{ ignoreVisibility: true }, '012346'],
    [{ hideObjects: ['cat'] }, '0146'],
    [{ showObjects: ['Cat'] }, '0136'],
    [{ hideTileLayers: true }, '346'],
    [{ hideObjectLayers: true }, '016'],
    [{ hideImageLayers: true }, '0134'],
  ])('%j', async ([options, expected]) => expect(await shown(options)).toBe(expected));

  test('an unknown name is refused', async () => {
    await expect(sceneOf(MAP, { hideLayers: ['Flor'] })).rejects.toThrow(
      'level.tmx: there is no layer named "Flor". Did you mean "Floor"?',
    );
    await expect(sceneOf(MAP, { showObjects: ['Cot'] })).rejects.toThrow(
      'there is no object named "Cot". Did you mean "Cat"?',
    );
  });

  test('an empty picture is explained', async () => {
    const warnings = [];
    await sceneOf(MAP, { showLayers: ['Roof'], warnings });
    expect(warnings).toEqual([
      expect.stringMatching(/"Roof" is hidden.*--ignore-visibility/),
      expect.stringContaining('the picture is empty'),
    ]);
  });
});

describe('the size of the picture', () => {
  const wide = tmx({ width: 5, height: 3, tilewidth: 20, tileheight: 10 }, tileset(), layer(Array(15).fill(1)));

  test.for([
    [{}, [100, 30]],
    [{ scale: 0.33 }, [33, 9]],
    [{ scale: 9, tileSize: 4 }, [20, 12]],
    [{ scale: 9, tileSize: 4, fit: 50 }, [50, 15]],
    [{ fit: 500 }, [100, 30]],
    [{ size: [7, 5], scale: 2 }, [14, 10]],
  ])('%j', async ([options, size]) => expect((await sceneOf(wide, options)).camera.viewport).toEqual(size));

  test('tiles are enlarged without smoothing, on each axis by itself', async () => {
    const map = tmx({ tileheight: 1 }, tileset({ tileheight: 1 }), layer(1));
    expect(await draw(map, { tileSize: 4 })).toEqual(Array(4).fill('aabb'));
  });

  test('a map past the limit is refused, unless it is shrunk', async () => {
    const huge = tmx({ width: 100_000 }, tileset());
    await expect(sceneOf(huge)).rejects.toThrow(/200000×2 pixels.*--scale/);
    expect((await sceneOf(huge, { scale: 0.5 })).camera.viewport).toEqual([100_000, 1]);
  });

  test("from afar a map shows its tiles' average colour", async () => {
    const texels = Array.from({ length: 256 }, (_, i) => ((i + (i >> 4)) % 2 ? [200, 0, 0, 255] : [0, 0, 100, 255]));
    const sizes = { tilewidth: 16, tileheight: 16 };
    const map = tmx({ width: 40, height: 40, ...sizes }, tileset(sizes), layer(Array(1600).fill(1)));
    const frame = await render(await sceneOf(map, { fit: 17, files: { 'sheet.png': png(16, 16, texels.flat()) } }));
    expect(new Set(frame.pixels).size).toBe(1);
    expect(rgbaOf(frame)).toEqual([100, 0, 50, 255]);
  });

  test('tiles that share a pixel are averaged', async () => {
    const cells = Array.from({ length: 64 }, (_, i) => 1 + ((i + (i >> 3)) % 2));
    const map = tmx({ width: 8, height: 8 }, tileset(), layer(cells));
    const frame = await render(await sceneOf(map, { fit: 4, files: { 'sheet.png': picture('aaee', 'aaee') } }));
    expect(rowsOf(frame)).toEqual(Array(4).fill('cccc'));
  });

  test.for([0.5, 0.37, 0.25, 0.1])('nothing shows between diamonds at scale %d', async (scale) => {
    const inside = (i) => Math.abs((i % 16) - 7.5) + 2 * Math.abs((i >> 4) - 3.5) < 8;
    const diamond = png(16, 8, Array.from({ length: 128 }, (_, i) => colorOf(inside(i) ? 'a' : '.')).flat());
    const sizes = { tilewidth: 16, tileheight: 8 };
    const grid = { orientation: 'isometric', width: 20, height: 20, ...sizes };
    const map = tmx(grid, tileset(sizes), layer(Array(400).fill(1)));
    const frame = await render(await sceneOf(map, { scale, size: [100, 50], files: { 'sheet.png': diamond } }));
    expect(new Set(frame.pixels.map((pixel) => pixel >>> 24))).toEqual(new Set([255]));
  });

  test('a pixel between two texels shows the left and upper one', async () => {
    expect(await draw(tmx({ width: 2 }, tileset(), layer('1,2')), { scale: 0.5, smoothing: false })).toEqual(['ae']);
  });
});

test('the command line passes its options on', async () => {
  const cwd = scratchFolder({ 'level.tmx': MAP, 'sheet.png': SHEET });
  const args =
    'render level.tmx -o out.png --show-layer house --hide-layer walls --ignore-visibility --scale 0.5 --no-smoothing';
  expect(await ckrender(args, { cwd })).toMatchObject({ status: 0 });
  const { width, height, data } = PNG.sync.read(readFileSync(join(cwd, 'out.png')));
  expect([width, height]).toEqual([9, 1]);
  expect([...data].filter((_, i) => i % 4 === 3)).toEqual([0, 0, 255, 0, 0, 0, 0, 0, 0]);
});
