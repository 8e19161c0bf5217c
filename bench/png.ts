// Writes and reads PNGs in memory, beside pngjs: node bench/png.ts
import assert from 'node:assert/strict';
import { decodeImage, encodePng } from 'ckrender';
import { PNG } from 'pngjs';
import { shading, tenths, tileMap, timed, writeWithPngjs } from './support/pictures.ts';

const CASES = [
  { name: 'tile map', runs: 7, make: () => tileMap(1280, 1280) },
  { name: 'smooth shading', runs: 7, make: () => shading(1920, 1080, 0) },
  { name: 'grainy shading', runs: 7, make: () => shading(1920, 1080, 8) },
  { name: 'tile map', runs: 3, make: () => tileMap(8192, 8192) },
];
/** pngjs with the settings that make it quick, and not its defaults, which are several times slower. */
const QUICK = { filterType: 0, deflateLevel: 2, deflateStrategy: 0 };

const table: Record<string, object> = {};
for (const { name, runs, make } of CASES) {
  const image = make();
  const writes = [await timed(runs, () => encodePng(image)), await timed(runs, () => writeWithPngjs(image, QUICK))];
  const png = Buffer.from(writes[0].result);
  const reads = [
    await timed(runs, async () => Buffer.from((await decodeImage(png)).pixels.buffer)),
    await timed(runs, () => PNG.sync.read(png).data),
  ];
  for (const { result } of reads) assert(result.equals(Buffer.from(image.pixels.buffer)), 'the pixels changed');
  for (const [i, who] of ['ckrender', 'pngjs'].entries()) {
    table[`${name}, ${image.width}×${image.height}: ${who}`] = {
      'write (ms)': tenths(writes[i].milliseconds),
      'size (kB)': Math.round(writes[i].result.length / 1000),
      'read (ms)': tenths(reads[i].milliseconds),
    };
  }
}
console.table(table);
