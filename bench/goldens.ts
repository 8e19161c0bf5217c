// Checks an unchanged 1920×1080 picture against its golden, beside pngjs and pixelmatch: node bench/goldens.ts
// Every run reads the golden from the disk and decodes all of it.
import assert from 'node:assert/strict';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { comparePictures, encodePng, type Picture } from 'ckrender';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import { shading, tileMap, timed } from './support/pictures.ts';

const [WIDTH, HEIGHT, RUNS] = [1920, 1080, 15];
const PICTURES = {
  'tile map': tileMap(WIDTH, HEIGHT),
  'smooth shading': shading(WIDTH, HEIGHT, 0),
  'grainy shading': shading(WIDTH, HEIGHT, 8),
};

using folder = mkdtempDisposableSync(join(tmpdir(), 'ckrender-bench-'));
const golden = join(folder.path, 'golden.png');

for (const [name, frame] of Object.entries(PICTURES)) {
  const png = Buffer.from(await encodePng(frame));
  writeFileSync(golden, png);
  const check = async (actual: Picture) => assert((await comparePictures(readFileSync(golden), actual)).matches);
  const peer = await timed(RUNS, () => {
    const [expected, actual] = [readFileSync(golden), png].map((bytes) => PNG.sync.read(bytes).data);
    assert.equal(pixelmatch(expected, actual, undefined, WIDTH, HEIGHT, { threshold: 0 }), 0);
  });
  console.log(`${name}: pngjs and pixelmatch ${peer.milliseconds.toFixed(1)} ms`);
  for (const [kind, actual] of Object.entries({ 'a frame': frame, 'a PNG': png })) {
    const { milliseconds } = await timed(RUNS, () => check(actual));
    console.log(
      `  ckrender, given ${kind}: ${milliseconds.toFixed(1)} ms, ${(peer.milliseconds / milliseconds).toFixed(1)}× as fast`,
    );
  }
}
