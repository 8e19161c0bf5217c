import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { chunkGrid } from '../../src/engine/chunk-grid.ts';
import { ChunkStream } from '../../src/engine/streaming.ts';
import { createRandom } from '../../src/math/random.ts';
import { GameObject } from '../../src/scene/game-object.ts';

const viewAt = (x, y = -150) => ({ left: x - 100, right: x + 100, bottom: y - 40, top: y + 40 });

/** Chunks of 100 units and 1000 bytes. */
function world({ grid = {}, before = (_name) => {}, ...options } = {}) {
  const parent = new GameObject();
  const log = { loads: [], unloads: [] };
  const chunks = chunkGrid({
    size: [100, 100],
    ...grid,
    async load(column, row) {
      const name = `${column},${row}`;
      log.loads.push(name);
      await before(name);
      return { object: new GameObject({ name }), bytes: 1000, unload: () => log.unloads.push(name) };
    },
  });
  const shown = () => parent.children.map((child) => child.name).join(' ');
  return { stream: new ChunkStream({ parent, chunks, ...options }), shown, ...log };
}

test.each([
  [{}, viewAt(150), '0,1 1,1 2,1'],
  [{}, viewAt(100), '0,1 1,1'],
  [{}, viewAt(-100, 0), '-2,-1 -1,-1 -2,0 -1,0'],
  [{ count: [2, 2] }, viewAt(150), '0,1 1,1'],
  [{ count: [2, 2] }, viewAt(1e300), ''],
  [{ origin: [100, -100] }, viewAt(200), '0,0 1,0'],
  [{ overhang: 5 }, viewAt(100), '-1,1 0,1 1,1 2,1'],
])('a single picture of the grid %j loads just the chunks in %j', async (grid, view, names) => {
  const { stream, shown, loads } = world({ grid });
  await stream.prepare(view);
  expect([shown(), loads.join(' ')]).toEqual([names, names]);
});

test('what is shown, and its order, do not depend on timing, budget or the way there', async () => {
  const random = createRandom(1);
  const slow = world({ budget: 12_000, before: () => sleep(3 * random()) });
  for (let i = 0; i < 60; i++) {
    const view = viewAt(600 * random(), -400 * random());
    const fresh = world();
    await Promise.all([slow.stream.prepare(view), fresh.stream.prepare(view)]);
    expect(slow.shown()).toBe(fresh.shown());
  }
});

test('a long journey stays within the budget, loads each chunk once, and unloads what it passes', async () => {
  const { stream, loads, unloads } = world({ budget: 30_000, keepWithin: Infinity });
  for (let x = 0; x < 50_000; x += 20) {
    await stream.prepare(viewAt(x));
    expect(stream.bytes).toBeLessThanOrEqual(30_000);
  }
  await sleep(0);
  expect(new Set(loads).size).toBe(loads.length);
  expect(unloads.length).toBe(loads.length - stream.loaded);
  expect(unloads.length).toBeGreaterThan(1000);
});

test.each([
  [undefined, 500, []],
  [undefined, 750, ['0,1']],
  [0, 350, ['0,1']],
  [Infinity, 1e9, []],
])('with keepWithin %s and room to spare, a move to %d unloads %j', async (keepWithin, x, names) => {
  const { stream, unloads } = world({ keepWithin });
  for (const view of [viewAt(150), viewAt(x)]) await stream.prepare(view);
  expect(unloads).toEqual(names);
});

test('chunks are loaded before they come into view', async () => {
  const { stream, loads, shown } = world();
  for (let frame = 0; frame < 20; frame++) await stream.prepare(viewAt(150));
  expect(loads).toContain('3,1');
  expect(shown()).toBe('0,1 1,1 2,1');
});

test('a budget too small for the view still shows it, and loads nothing else', async () => {
  const { stream, loads, shown } = world({ budget: 1 });
  for (let frame = 0; frame < 5; frame++) await stream.prepare(viewAt(150));
  expect([shown(), loads.length]).toEqual(['0,1 1,1 2,1', 3]);
});

test('a broken chunk fails only the frames that show it, and is tried again', async () => {
  let broken = true;
  const { stream, shown } = world({
    before: (name) => broken && name === '3,1' && Promise.reject(new Error('no file')),
  });
  for (let frame = 0; frame < 20; frame++) await stream.prepare(viewAt(150));
  await expect(stream.prepare(viewAt(250))).rejects.toThrow('no file');
  broken = false;
  await stream.prepare(viewAt(250));
  expect(shown()).toBe('1,1 2,1 3,1');
});

test('a view of too many chunks is refused before any is loaded', async () => {
  const { stream, loads } = world();
  const everything = { left: -1e9, right: 1e9, bottom: -1e9, top: 1e9 };
  await expect(stream.prepare(everything)).rejects.toThrow('more than 65536 chunks');
  expect(loads).toEqual([]);
});
