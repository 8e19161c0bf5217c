// Checks an unchanged 1920×1080 picture against its golden, beside pngjs and pixelmatch: node bench/goldens.ts
// Every run reads the golden from the disk and decodes all of it.
import assert from 'node:assert/strict';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { comparePictures, encodePng, type Picture } from 'ckrender';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import { shading, tenths, tileMap, timed } from './support/pictures.ts';

const [WIDTH, HEIGHT, RUNS] = [1920, 1080, 15];
const PICTURES = {
  'tile map': tileMap(WIDTH, HEIGHT),
  'smooth shading': shading(WIDTH, HEIGHT, 0),
  'grainy shading': shading(WIDTH, HEIGHT, 8),
};

using folder = mkdtempDisposableSync(join(tmpdir(), 'ckrender-bench-'));
const golden = join(folder.path, 'golden.png');

const table: Record<string, object> = {};
for (const [name, frame] of Object.entries(PICTURES)) {
  const png = Buffer.from(await encodePng(frame));
  writeFileSync(golden, png);
  const check = async (actual: Picture) => assert((await comparePictures(readFileSync(golden), actual)).matches);
  const peer = await timed(RUNS, () => {
    const [expected, actual] = [readFileSync(golden), png].map((bytes) => PNG.sync.read(bytes).data);
    assert.equal(pixelmatch(expected, actual, undefined, WIDTH, HEIGHT, { threshold: 0 }), 0);
  });
  const [fromFrame, fromPng] = [await timed(RUNS, () => check(frame)), await timed(RUNS, () => check(png))];
  table[name] = {
    'pngjs + pixelmatch (ms)': tenths(peer.milliseconds),
    'given a frame (ms)': tenths(fromFrame.milliseconds),
    'given a PNG (ms)': tenths(fromPng.milliseconds),
    'least speed-up': tenths(peer.milliseconds / Math.max(fromFrame.milliseconds, fromPng.milliseconds)),
  };
}
console.table(table);
