import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { comparePictures } from '../../src/golden/compare.ts';
import { encodePng } from '../../src/image/png-writer.ts';
import { oracle, paint, rgba } from '../image/pictures.ts';
import { ckrender } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A grey picture but for some pixels, by `x,y`. */
const picture = (changes = {}, width = 20, height = 10) =>
  paint(width, height, (x, y) => changes[[x, y]] ?? rgba(100, 100, 100, 200));

describe('comparePictures', () => {
  test.each([rgba(101, 100, 100, 200), rgba(100, 99, 100, 200), rgba(100, 100, 101, 200), rgba(100, 100, 100, 201)])(
    'one level in one channel of one pixel is a change (%#)',
    async (pixel) => {
      expect(await comparePictures(picture(), picture({ '19,9': pixel }))).toMatchObject({
        matches: false,
        changedPixels: 1,
        largestDifference: 1,
        bounds: [19, 9, 1, 1],
      });
    },
  );

  test('colour under alpha 0 is ignored, but alpha is not', async () => {
    const hidden = picture({ '0,0': rgba(255, 0, 0, 0) });
    expect((await comparePictures(hidden, picture({ '0,0': 0 }))).matches).toBe(true);
    expect(await comparePictures(hidden, picture({ '0,0': rgba(0, 0, 0, 1) }))).toMatchObject({
      matches: false,
      largestDifference: 1,
    });
  });

  test('another size never matches, even with as many pixels', async () => {
    const comparison = await comparePictures(picture(), picture({}, 10, 20), { tolerance: 255, maxPixels: 1e6 });
    expect(comparison).toMatchObject({
      matches: false,
      expectedSize: [20, 10],
      actualSize: [10, 20],
      changedPixels: 0,
    });
  });

  test.each([
    [{}, false, 3, [2, 1, 6, 5]],
    [{ tolerance: 2 }, false, 2, [2, 3, 6, 3]],
    [{ tolerance: 2, maxPixels: 1 }, false, 2, [2, 3, 6, 3]],
    [{ tolerance: 2, maxPixels: 2 }, true, 2, [2, 3, 6, 3]],
    [{ tolerance: 50 }, true, 0, undefined],
  ])('a tolerance of %j', async (options, matches, changedPixels, bounds) => {
    const actual = picture({
      '4,1': rgba(102, 98, 100, 200),
      '7,3': rgba(100, 50, 100, 200),
      '2,5': rgba(103, 100, 100, 200),
    });
    const comparison = await comparePictures(picture(), actual, options);
    expect(comparison).toMatchObject({ matches, changedPixels, bounds, largestDifference: 50, largestAt: [7, 3] });
  });

  test('PNGs with the same pixels match, however they were written', async () => {
    const theirs = PNG.sync.write({ ...picture(), data: Buffer.from(picture().pixels.buffer) });
    expect((await comparePictures(theirs, await encodePng(picture()))).matches).toBe(true);
  });

  test('a picture wider than any texture can be compared', async () => {
    const wide = picture({}, 44_000, 1);
    expect((await comparePictures(await encodePng(wide), wide)).matches).toBe(true);
  });

  test('what is no picture, or no tolerance, is refused', async () => {
    await expect(comparePictures(picture(), Promise.resolve(picture()))).rejects.toThrow(
      /^actual: .* Await the promise/,
    );
    await expect(comparePictures('a.png', picture())).rejects.toThrow('expected: it is neither a frame nor');
    await expect(comparePictures(picture(), picture(), { tolerance: NaN })).rejects.toThrow('tolerance: NaN');
  });
});

describe('ckrender diff', () => {
  const pictures = async () => ({
    cwd: scratchFolder({
      'a.png': await encodePng(picture()),
      'b.png': await encodePng(picture({ '3,4': rgba(100, 100, 107, 200) })),
      'tall.png': await encodePng(picture({}, 20, 11)),
      'text.png': 'not a picture',
    }),
  });

  test.each([
    ['a.png a.png', 0, 'The pixels are the same.'],
    ['a.png b.png', 1, '1 pixel differs by up to 7 levels, within 1×1 at 3,4.'],
    ['a.png b.png --tolerance 7', 0, 'No pixel differs by over 7 levels.'],
    ['a.png b.png --max-pixels 1', 0, '1 pixel differs'],
    ['a.png b.png --json', 1, '"changedPixels": 1'],
    ['a.png tall.png', 1, 'The size is 20×11, not 20×10.'],
    ['a.png text.png', 2, 'text.png: it is not a PNG'],
    ['gone.png a.png', 2, 'gone.png: there is no such file'],
    ['a.png b.png -o ./b.png', 2, 'it is an input'],
  ])('%s exits with %i', async (args, status, message) => {
    const result = await ckrender(`diff ${args}`, await pictures());
    expect(result.stdout + result.stderr).toContain(message);
    expect(result.status).toBe(status);
  });

  test('the diff picture is red at the change, and only there', async () => {
    const { cwd } = await pictures();
    await ckrender('diff a.png b.png -o out/diff.png', { cwd });
    const { pixels } = oracle(readFileSync(join(cwd, 'out/diff.png')));
    expect([...pixels.keys()].filter((at) => pixels[at] === rgba(255, 0, 60))).toEqual([4 * 20 + 3]);
  });
});
