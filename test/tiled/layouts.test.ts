import { expect, test } from 'vitest';
import { commonRange } from '../../src/culling/tile-range.ts';
import { createRandom } from '../../src/math/random.ts';
import { isometricLayout } from '../../src/scene/tile-layouts/isometric.ts';
import { obliqueLayout } from '../../src/scene/tile-layouts/oblique.ts';
import { staggeredLayout } from '../../src/scene/tile-layouts/staggered.ts';
import { sceneOf, layer, tileset, tmx } from './maps.ts';

const RANGE = { firstColumn: -7, lastColumn: 6, firstRow: -4, lastRow: 9 };

const cellsOf = (runs) =>
  [...runs].flatMap(({ column, row, columnStep, rowStep, count }) =>
    Array.from({ length: count }, (_, i) => [column + i * columnStep, row + i * rowStep]),
  );

const oddIsometric = await sceneOf(
  tmx({ orientation: 'isometric', tilewidth: 9, tileheight: 5 }, tileset(), layer('1')),
);

const BY_SCREEN_ROW = {
  isometric: isometricLayout(),
  ...Object.fromEntries(
    ['x', 'y'].flatMap((axis) =>
      ['odd', 'even'].flatMap((shifted) =>
        [0, 3].map((side) => [
          `staggered ${axis} ${shifted} with side ${side}`,
          staggeredLayout({ axis, shifted, side }),
        ]),
      ),
    ),
  ),
};

const LAYOUTS = {
  ...BY_SCREEN_ROW,
  "Tiled's isometric with odd sizes": oddIsometric.get('Ground').tilemap.layout,
  oblique: obliqueLayout({ skew: [4, -3] }),
  'oblique, turned inside out': obliqueLayout({ skew: [30, 20], leftwards: true, upwards: true }),
  'oblique, flattened': obliqueLayout({ skew: [9, 5] }),
};

test.for(Object.entries(LAYOUTS))('%s: culling keeps every cell in view, in the same order', ([, layout]) => {
  const all = cellsOf(layout.runs(RANGE));
  expect(new Set(all.map(String)).size).toBe(14 * 14);
  expect(all.length).toBe(14 * 14);
  for (let seed = 0; seed < 150; seed++) {
    const random = createRandom(seed);
    const halves = (most) => Math.floor(random() * 2 * most) / 2;
    const cellSize = seed % 3 === 0 ? [9, 5] : [4 + Math.floor(halves(12)), 4 + Math.floor(halves(12))];
    const [left, bottom] = [halves(100) - 60, halves(100) - 70];
    const area = { left, bottom, right: left + 0.5 + halves(40), top: bottom + 0.5 + halves(40) };
    const inView = ([column, row]) => {
      const [x, y] = layout.corner(column, row, cellSize);
      return x < area.right && x + cellSize[0] > area.left && y < area.top && y + cellSize[1] > area.bottom;
    };
    const kept = cellsOf(layout.runs(commonRange(RANGE, layout.rangeOver(area, cellSize)), { area, cellSize }));
    expect(kept.filter(inView), `seed ${seed}`).toEqual(all.filter(inView));
  }
});

test.for(Object.entries(BY_SCREEN_ROW))('%s: cells are drawn from the top down, and then rightwards', ([, layout]) => {
  const corners = cellsOf(layout.runs(RANGE)).map(([column, row]) => layout.corner(column, row, [12, 8]));
  expect(corners).toEqual(corners.toSorted((a, b) => b[1] - a[1] || a[0] - b[0]));
});

test('a thin band across an isometric map visits only the cells that it touches', () => {
  const layout = isometricLayout();
  const view = { area: { left: -32_000, right: 32_000, top: -16_000, bottom: -16_016 }, cellSize: [64, 32] };
  const range = commonRange(
    { firstColumn: 0, lastColumn: 999, firstRow: 0, lastRow: 999 },
    layout.rangeOver(view.area, view.cellSize),
  );
  expect(cellsOf(layout.runs(range, view)).length).toBe(1000 + 999);
});
