import { inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { apngChunks } from '../../src/image/apng-writer.ts';
import { rowsOf } from '../../src/image/pixels.ts';
import { chunk, ColorType, Filter, header } from '../../src/image/png-format.ts';
import { encodePng, pngChunks } from '../../src/image/png-writer.ts';
import { chunksOf, firstDifference, noise, oracle, paint, rgba, shading } from './pictures.ts';

const join = async (chunks) => Buffer.concat(await Array.fromAsync(chunks));
const colorTypeOf = (png) => chunksOf(png)[0].data[9];
/** zlib checks the Adler-32 on the way. */
const scanlinesOf = (png) =>
  inflateSync(Buffer.concat(chunksOf(png).flatMap(({ type, data }) => (type === 'IDAT' ? [data] : []))));

function filtersOf(png, height) {
  const scanlines = scanlinesOf(png);
  return Array.from({ length: height }, (_, y) => scanlines[(y * scanlines.length) / height]);
}

function expectPixels(png, image) {
  expect(firstDifference(oracle(png), image)).toBeUndefined();
  expect(scanlinesOf(png).length % image.height).toBe(0);
}

/** Lends each picture in one buffer, as a renderer does, and spoils it afterwards. */
async function* lend(images) {
  const buffer = new Uint32Array(Math.max(0, ...images.map(({ pixels }) => pixels.length)));
  for (const image of images) {
    buffer.set(image.pixels);
    yield { ...image, pixels: buffer.subarray(0, image.pixels.length) };
    buffer.fill(0xdeadbeef);
  }
}

const bandsOf = (image, rows) =>
  lend(
    Array.from({ length: Math.ceil(image.height / rows) }, (_, i) =>
      rowsOf(image, i * rows, Math.min(rows, image.height - i * rows)),
    ),
  );

describe('encodePng', () => {
  test('keeps every pixel at every width round a vector', async () => {
    for (let width = 1; width <= 35; width++) {
      for (const image of [noise(width, 300), shading(width, 300), shading(width, 300, 9), noise(width, 2)]) {
        expectPixels(await encodePng(image), image);
      }
    }
  });

  const colors = (count) => paint(99, 99, (x, y) => rgba((x + y * 99) % count, ((x + y * 99) % count) >> 8, 0));
  const lastTranslucent = paint(301, 301, (x, y) => rgba(x, y, 0, x + y === 600 ? 254 : 255));
  test.each([
    ['256 colours', colors(256), ColorType.palette],
    ['257 colours', colors(257), ColorType.rgb],
    ['a few translucent colours', paint(9, 9, (x, y) => rgba(x, 0, 7, y)), ColorType.palette],
    ['one translucent pixel, the last', lastTranslucent, ColorType.rgba],
  ])('takes the fewest bytes a pixel for %s', async (_, image, colorType) => {
    const png = await encodePng(image);
    expect(colorTypeOf(png)).toBe(colorType);
    expectPixels(png, image);
  });

  test('leaves tiles unfiltered and filters shading, within one picture', async () => {
    const [tiles, cells, smooth] = [noise(64, 512), noise(100, 64), shading(800, 1024)];
    const tileAt = (x, y) => tiles.pixels[y * 64 + (cells.pixels[(y >> 3) * 100 + (x >> 3)] % 8) * 8 + (x % 8)];
    const image = paint(800, 1024, (x, y) => (y < 512 ? tileAt(x, y) : smooth.pixels[y * 800 + x]));
    const png = await encodePng(image);
    const filters = filtersOf(png, 1024);
    expect([filters[100], filters[900]]).toEqual([Filter.none, Filter.paeth]);
    expectPixels(png, image);
  });

  test('pictures that are written at the same time do not mix', async () => {
    const images = [noise(900, 700), shading(1100, 600), shading(640, 900, 3)];
    const pngs = await Promise.all(images.map(encodePng));
    images.forEach((image, i) => expectPixels(pngs[i], image));
  });

  test('refuses pixels that do not fill the size', async () => {
    await expect(encodePng({ width: 2, height: 2, pixels: new Uint32Array(3) })).rejects.toThrow(/of 2×2 pixels/);
    await expect(encodePng({ width: 2, height: 2, pixels: new Uint8Array(4) })).rejects.toThrow(/Uint32Array/);
  });
});

describe('pngChunks', () => {
  test.each([
    [1, false],
    [77, true],
    [333, false],
    [1000, false],
  ])('joins bands of %i rows that are overwritten at once', async (rows, opaque) => {
    const image = shading(1500, 1000);
    const png = await join(pngChunks(image, bandsOf(image, rows), { opaque }));
    expect(colorTypeOf(png)).toBe(opaque || rows === 1000 ? ColorType.rgb : ColorType.rgba);
    expectPixels(png, image);
  });

  test('the widest white picture, whose sums are the largest, has the right checksum', async () => {
    const image = paint(131_072, 4, () => 0xffffffff);
    expectPixels(await join(pngChunks(image, bandsOf(image, 3))), image);
  });

  test('asks for a band only when earlier ones have left, and closes its source when it is closed', async () => {
    const band = noise(1024, 255);
    let [asked, closed] = [0, false];
    async function* endless() {
      try {
        while (++asked) yield band;
      } finally {
        closed = true;
      }
    }
    let bytes = 0;
    for await (const part of pngChunks({ width: 1024, height: 100_000 }, endless()))
      if ((bytes += part.length) > 3e6) break;
    expect(asked).toBeLessThan(15);
    expect(closed).toBe(true);
  });

  test.each([[[]], [[noise(4, 3)]], [[noise(4, 3), noise(4, 2)]], [[noise(5, 4)]]])(
    'never ends a file from the wrong bands (%#)',
    async (bands) => {
      await expect(join(pngChunks({ width: 4, height: 4 }, lend(bands)))).rejects.toThrow(
        'do not make up a picture of 4×4',
      );
    },
  );
});

describe('apngChunks', () => {
  /** Plays an APNG by wrapping each frame's data as a PNG of its own. */
  function play(png) {
    const chunks = chunksOf(png);
    const frames = [];
    let sequence = 0;
    for (const { type, data } of chunks) {
      if (type === 'fcTL' || type === 'fdAT') expect(data.readUInt32BE(0)).toBe(sequence++);
      if (type === 'fcTL') frames.push({ control: data, parts: [] });
      if (type === 'IDAT' || type === 'fdAT') frames.at(-1).parts.push(data.subarray(type === 'fdAT' ? 4 : 0));
    }
    expect(chunks[1].data.readUInt32BE(0)).toBe(frames.length);
    const canvas = oracle(png);
    return frames.map(({ control, parts }) => {
      const [width, height, left, top] = [4, 8, 12, 16].map((at) => control.readUInt32BE(at));
      const patch = oracle(
        Buffer.concat([header({ width, height }, colorTypeOf(png)), chunk('IDAT', ...parts), chunk('IEND')]),
      );
      for (let y = 0; y < height; y++) canvas.pixels.set(rowsOf(patch, y, 1).pixels, (top + y) * canvas.width + left);
      const delay = [control.readUInt16BE(20), control.readUInt16BE(22)];
      return { image: structuredClone(canvas), region: [left, top, width, height], delay };
    });
  }

  test.each([false, true])('frames hold only what changed, and play back exactly (opaque: %s)', async (opaque) => {
    const ballAt = (left, top) =>
      paint(40, 30, (x, y) =>
        x >= left && x < left + 4 && y >= top && y < top + 4 ? rgba(255, 0, 0) : rgba(x, y, 0, opaque ? 255 : 0),
      );
    const frames = [ballAt(2, 3), ballAt(10, 9), ballAt(10, 9), ballAt(36, 0)];
    const played = play(
      await join(apngChunks({ width: 40, height: 30, frameCount: 4, fps: 30, opaque }, lend(frames))),
    );
    expect(played.map(({ image }) => image)).toEqual(frames);
    expect(played.map(({ region }) => region.join())).toEqual(['0,0,40,30', '2,3,12,10', '0,0,1,1', '10,0,30,13']);
  });

  test.each([
    [60, [1, 60]],
    [12.5, [2, 25]],
    [29.97, [100, 2997]],
    [30_000 / 1001, [1001, 30_000]],
    [0.2, [5, 1]],
  ])('%d frames a second are exact', async (fps, delay) => {
    const png = await join(apngChunks({ width: 1, height: 1, frameCount: 1, fps }, lend([noise(1, 1)])));
    expect(play(png)[0].delay).toEqual(delay);
  });

  test.each([1, 3])('refuses %i frames where 2 were promised', async (count) => {
    const frames = lend(Array(count).fill(noise(2, 2)));
    await expect(join(apngChunks({ width: 2, height: 2, frameCount: 2, fps: 1 }, frames))).rejects.toThrow(
      'needs 2 frames',
    );
  });
});
