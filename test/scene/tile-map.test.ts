import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { Texture } from '../../src/scene/texture.ts';
import { orthogonalLayout } from '../../src/scene/tile-layout.ts';
import { TileFlip, TileMap } from '../../src/scene/tile-map.ts';
import { Tileset } from '../../src/scene/tileset.ts';
import { noise } from '../image/pictures.ts';
import { forSeeds } from '../reference/seeds.ts';

test('a map holds what was put in it, across blocks and at negative coordinates', () =>
  forSeeds(10, (dice) => {
    const [origin, columns, rows] = [dice.point([70, 70], 1), dice.whole(5, 80), dice.whole(5, 80)];
    const cell = () => dice.pick([0, 1, 7, 7 + TileFlip.horizontal]);
    const cells = dice.list(columns * rows, cell);
    const map = new TileMap({ tileset: 'any', columns, origin, cells });
    for (let edit = 0; edit < 20; edit++) {
      const [x, y, patch] = [dice.whole(0, columns - 3), dice.whole(0, rows - 2), dice.list(6, cell)];
      map.setCells(origin[0] + x, origin[1] + y, 3, patch);
      patch.forEach((value, i) => (cells[(y + Math.floor(i / 3)) * columns + x + (i % 3)] = value));
    }
    expect(cells.map((_, i) => map.get(origin[0] + (i % columns), origin[1] + Math.floor(i / columns)))).toEqual(cells);
    expect([map.get(origin[0] - 1, origin[1]), map.get(origin[0] + columns, origin[1])]).toEqual([0, 0]);
  }));

test('a sparse map may be millions of cells a side', () => {
  const map = new TileMap({ tileset: 'any', columns: 16_000_000, rows: 16_000_000 });
  map.set(15_999_999, 15_999_999, 3);
  expect([map.get(15_999_999, 15_999_999), map.get(15_999_999, 31)]).toEqual([3, 0]);
});

test('cells that are missing, not whole or off the map are refused', () => {
  expect(() => new TileMap({ tileset: 'any', columns: 2, cells: [1, 2, 3] })).toThrow('3 cells do not fill');
  const map = new TileMap({ tileset: 'any', columns: 2, rows: 2 });
  for (const edit of [
    [2, 0, 1],
    [0, -1, 1],
    [0.5, 0, 1],
    [0, 0, -1],
    [0, 0, 1.5],
  ]) {
    expect(() => map.set(...edit), String(edit)).toThrow(InputError);
  }
});

// The other layouts are in test/tiled/layouts.test.ts.
test('the range over an area is exactly the cells that overlap it', () =>
  forSeeds(300, (dice) => {
    const [width, height] = dice.list(2, () => dice.whole(3, 16));
    const [left, bottom] = dice.point([60, 60], 0.5);
    const area = { left, bottom, right: left + dice.whole(1, 40), top: bottom + dice.whole(1, 40) };
    const indices = dice.list(100, (i) => i - 50);
    const columns = indices.filter((i) => i * width < area.right && (i + 1) * width > left);
    const rows = indices.filter((i) => -i * height > bottom && -(i + 1) * height < area.top);
    const { firstColumn, lastColumn, firstRow, lastRow } = orthogonalLayout().rangeOver(area, [width, height]);
    expect([firstColumn, lastColumn, firstRow, lastRow].map((i) => i + 0)).toEqual([
      columns[0],
      columns.at(-1),
      rows[0],
      rows.at(-1),
    ]);
  }));

test('an atlas is cut right, then down, after its margin and with its spacing', () => {
  const texture = new Texture(noise(12, 10));
  const { tiles } = Tileset.fromAtlas(texture, { tileSize: [4, 3], margin: 1, spacing: 2 });
  expect(tiles.map(({ region }) => region.join())).toEqual(['1,1,4,3', '7,1,4,3', '1,6,4,3', '7,6,4,3']);
  expect(() => Tileset.fromAtlas(texture, { tileSize: [13, 3] })).toThrow('no tile of 13×3 fits');
});
