import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { decodeImage, decodeImages } from '../../src/image/decode.ts';
import { CHANNELS, chunk, ColorType, SIGNATURE, words } from '../../src/image/png-format.ts';
import { createRandom } from '../../src/math/random.ts';
import { fuzz, mutateBytes } from '../support/mutate.ts';
import { chunksOf, firstDifference, oracle, rgba } from './pictures.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/image/${name}`, import.meta.url));

function png({ width = 2, height = 2, depth = 8, colorType = ColorType.palette, interlace = 0 }, ...chunks) {
  const header = chunk('IHDR', words(width, height), Uint8Array.of(depth, colorType, 0, 0, interlace));
  return Buffer.concat([SIGNATURE, header, ...chunks, chunk('IEND')]);
}

/** Random bytes are valid filtered rows, so long as each starts with a filter type. */
function randomPng(format, seed) {
  const { width, height, depth, colorType, interlace } = format;
  const random = createRandom(seed);
  const bytes = (length) => Uint8Array.from({ length }, () => random() * 256);
  const pattern = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777'];
  const rows = [];
  for (const pass of interlace ? '1234567' : '*') {
    for (let y = 0; y < height; y++) {
      const columns = Array.from({ length: width }).filter(
        (_, x) => pass === '*' || pattern[y % 8][x % 8] === pass,
      ).length;
      if (columns > 0)
        rows.push(Uint8Array.of(random() * 5), bytes(Math.ceil((columns * CHANNELS[colorType] * depth) / 8)));
    }
  }
  const extras = {
    [ColorType.palette]: [chunk('PLTE', bytes(3 << (depth % 16))), chunk('tRNS', bytes(2))],
    [ColorType.grey]: [chunk('tRNS', Uint8Array.of(0, 1))],
  };
  return png(format, ...(extras[colorType] ?? []), chunk('IDAT', deflateSync(Buffer.concat(rows))));
}

async function expectRefusal(bytes, message) {
  const error = await decodeImage(bytes, 'art/hero.png').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.fault.file).toBe('art/hero.png');
  expect(error.message).toMatch(message);
}

const spoiled = (bytes, at = bytes.length - 1) => Buffer.from(bytes.with(at, bytes[at] ^ 1));

describe('PNG', () => {
  const depths = { grey: [1, 2, 4, 8, 16], rgb: [8, 16], palette: [1, 2, 4, 8], greyAlpha: [8, 16], rgba: [8, 16] };
  test.each(Object.entries(depths).flatMap(([type, list]) => list.map((depth) => [type, depth])))(
    '%s in %i bits is read as pngjs reads it, with every filter, interlaced or not',
    async (type, depth) => {
      for (const [width, height] of [
        [1, 1],
        [3, 2],
        [2, 9],
        [37, 41],
      ]) {
        for (const interlace of [0, 1]) {
          const bytes = randomPng({ width, height, depth, colorType: ColorType[type], interlace }, width + depth);
          expect(
            firstDifference(await decodeImage(bytes), oracle(bytes)),
            `${width}×${height}, ${interlace}`,
          ).toBeUndefined();
        }
      }
    },
  );

  test('a colour key makes only that colour transparent', async () => {
    const data = chunk('IDAT', deflateSync(Uint8Array.of(0, 255, 0, 255, 255, 0, 254)));
    const bytes = png(
      { height: 1, colorType: ColorType.rgb },
      chunk('tRNS', Uint8Array.of(0, 255, 0, 0, 0, 255)),
      data,
    );
    expect([...(await decodeImage(bytes)).pixels]).toEqual([0, rgba(255, 0, 254)]);
  });

  const palette = chunk('PLTE', Uint8Array.of(1, 2, 3, 4, 5, 6));
  const rows = Uint8Array.of(0, 0, 1, 0, 1, 0);
  const stream = deflateSync(rows);
  const data = chunk('IDAT', stream);
  const clean = png({}, palette, data);
  const claiming = (width, height) => png({ width, height }, palette, data);

  test.each([
    ['bytes after its end', Buffer.concat([clean, Buffer.from('\0\0left over')])],
    ['a bad checksum on gAMA', png({}, spoiled(chunk('gAMA', words(45_455))), palette, data)],
    ['padding after its zlib stream', png({}, palette, chunk('IDAT', stream, Buffer.alloc(9)))],
    ['surplus rows', png({}, palette, chunk('IDAT', deflateSync(Buffer.concat([rows, rows]))))],
    ['a bomb after its rows', png({}, palette, chunk('IDAT', deflateSync(Buffer.concat([rows], 50_000_000))))],
    ['more alphas than colours', png({}, palette, chunk('tRNS', Uint8Array.of(255, 255, 0, 0)), data)],
    ['an unknown chunk and an empty IDAT', png({}, chunk('prVt', words(1)), palette, chunk('IDAT'), data)],
    ['an IDAT for each byte', png({}, palette, ...Array.from(stream, (byte) => chunk('IDAT', Uint8Array.of(byte))))],
    ['an odd place in a larger buffer', new Uint8Array(Buffer.concat([Buffer.alloc(1), clean])).subarray(1)],
  ])('one with %s gives the clean picture', async (_, bytes) => {
    const [a, b] = [rgba(1, 2, 3), rgba(4, 5, 6)];
    expect(await decodeImage(bytes)).toEqual({ width: 2, height: 2, pixels: Uint32Array.of(a, b, b, a) });
  });

  test.each([
    [/IDAT chunk at byte 51 fails its checksum/, png({}, palette, spoiled(data, 10))],
    [/palette is missing/, png({}, data)],
    [/colour 2 of a palette of 2/, png({}, palette, chunk('IDAT', deflateSync(rows.with(1, 2))))],
    [/no filter type 5/, png({}, palette, chunk('IDAT', deflateSync(rows.with(0, 5))))],
    [/no colour type 3 with 16 bits/, png({ depth: 16 }, palette, data)],
    [/data has an error/, png({}, palette, chunk('IDAT', Buffer.alloc(20, 255)))],
    [/fewer pixels than its header says/, claiming(2, 3)],
    [/0×2, so it has no pixels/, claiming(0, 2)],
    [/32769×1, past the limit/, claiming(32_769, 1)],
    [/20000×20000, past the limit/, claiming(20_000, 20_000)],
    [/cut short/, claiming(16_000, 16_000)],
    [/line ends were converted/, Buffer.from(clean.toString('latin1').replace('\r\n', '\n'), 'latin1')],
  ])('refuses with %s', (message, bytes) => expectRefusal(bytes, message));

  test('one that is cut short anywhere before its last chunk is refused', async () => {
    for (let length = 4; length < clean.length - 4; length++)
      await expectRefusal(clean.subarray(0, length), /cut short/);
  });

  test('mutated chunks with good checksums are read or refused', async () => {
    const outcomes = await fuzz(async (seed) => {
      const colorType = Object.values(ColorType)[seed % 5];
      const chunks = chunksOf(randomPng({ width: 9, height: 7, depth: 8, colorType, interlace: seed & 1 }, seed));
      const victim = Math.floor(seed / 10) % (chunks.length - 1);
      const mutated = chunks.map(({ type, data: bytes }, i) =>
        chunk(type, i === victim ? mutateBytes(bytes, seed) : bytes),
      );
      await decodeImage(Buffer.concat([SIGNATURE, ...mutated]));
    });
    expect(Math.min(outcomes.accepted, outcomes.refused)).toBeGreaterThan(0);
  });
});

describe('JPEG and WebP', () => {
  const QUARTERS = [200, 40, 40, 40, 200, 40, 40, 40, 200, 220, 220, 220];
  const cornersOf = ({ width, height, pixels }) =>
    [0, width - 1, (height - 1) * width, height * width - 1].flatMap((at) => [
      ...new Uint8Array(pixels.buffer, at * 4, 3),
    ]);
  const SMALL = ['baseline.jpg', 'progressive.jpg', 'grey.jpg', 'lossy.webp', 'lossless.webp', 'alpha.webp'];

  test.each([...SMALL.toSpliced(2, 1), 'large.webp'])('%s is read by its content, whatever its name', async (name) => {
    const image = await decodeImage(fixture(name), 'misnamed.png');
    expect([image.width, image.height]).toEqual(name === 'large.webp' ? [1200, 1000] : [48, 32]);
    cornersOf(image).forEach((level, i) => expect(Math.abs(level - QUARTERS[i])).toBeLessThan(4));
    expect(image.pixels[0] >>> 24).toBe(name === 'alpha.webp' ? 128 : 255);
  });

  // Another version of a decoder may give other pixels, which would break users' goldens.
  test('the decoders give the same pixels as ever', async () => {
    const hash = createHash('sha256');
    for (const { pixels } of await decodeImages(SMALL.map((path) => ({ path, bytes: fixture(path) }))))
      hash.update(pixels);
    expect(hash.digest('hex')).toBe('7694477683090f7035d1450c9e2f2772dc52c16cb8f5bb4810f8a88eb56620e4');
  });

  const jpeg = fixture('baseline.jpg');
  const withSegment = (marker, body) =>
    Buffer.concat([
      jpeg.subarray(0, 2),
      Uint8Array.of(0xff, marker, (body.length + 2) >> 8, body.length + 2),
      body,
      jpeg.subarray(2),
    ]);
  const turnedRight = Buffer.from(
    '457869660000' + '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000',
    'hex',
  );

  test.each([
    ['an EXIF orientation', withSegment(0xe1, turnedRight)],
    ['another JPEG inside, as a thumbnail is', withSegment(0xe2, fixture('grey.jpg'))],
    ['bytes after its end', Buffer.concat([jpeg, Buffer.alloc(99, 0xff)])],
  ])('a JPEG with %s gives the pixels as they are stored', async (_, bytes) => {
    expect(firstDifference(await decodeImage(bytes), await decodeImage(jpeg))).toBeUndefined();
  });

  function jpegClaiming(side) {
    const bytes = Buffer.from(jpeg);
    bytes.writeUInt32BE(side * 0x1_0001, bytes.indexOf('ffc0', 'hex') + 5);
    return bytes;
  }

  test.each([
    [/in CMYK/, fixture('cmyk.jpg')],
    [/JPEG is damaged: it is cut short/, jpeg.subarray(0, -20)],
    [/WebP is damaged: it is cut short/, fixture('lossy.webp').subarray(0, -20)],
    [/premature end/, jpegClaiming(200)],
    [/cut short/, jpegClaiming(16_000)],
    [/65000×65000, past the limit/, jpegClaiming(65_000)],
    [/WebP is damaged: its data cannot be decoded/, fixture('large.webp').fill(255, 26)],
  ])('refuses with %s', (message, bytes) => expectRefusal(bytes, message));

  test('mutated files are read or refused', async () => {
    const outcomes = await fuzz((seed) => decodeImage(mutateBytes(fixture(SMALL[seed % SMALL.length]), seed)), 120);
    expect(outcomes.refused).toBeGreaterThan(0);
  });

  test('more large pictures than there are workers come back in order', async () => {
    const files = ['large.webp', 'lossy.webp', ...Array(5).fill('large.webp')].map((path) => ({
      path,
      bytes: fixture(path),
    }));
    expect((await decodeImages(files)).map(({ width }) => width)).toEqual([1200, 48, 1200, 1200, 1200, 1200, 1200]);
  });
});

test.each([
  [/the file is empty/, ''],
  [/Git LFS pointer.*git lfs pull/, 'version https://git-lfs.github.com/spec/v1\n'],
  [/it is a GIF, not a PNG/, 'GIF89a....'],
  [/^art\/hero.png: it is not a PNG, JPEG or WebP picture. Save it as a PNG.$/, 'password=secret'],
])('another kind of file is refused with %s', (message, text) => expectRefusal(Buffer.from(text), message));

describe('many small pictures', () => {
  const bytes = randomPng({ width: 512, height: 512, depth: 8, colorType: ColorType.grey, interlace: 0 }, 1);
  const files = Array.from({ length: 50 }, (_, i) => ({ path: `${i}.png`, bytes }));

  test.each([
    ['together', () => decodeImages(files)],
    ['one by one', () => Promise.all(files.map((file) => decodeImage(file.bytes)))],
  ])('that are asked for %s are decoded by workers, to the same pixels', async (_, decodeAll) => {
    const started = once(process, 'worker');
    const [images, alone] = [await decodeAll(), await decodeImage(bytes)];
    await started;
    for (const image of [images[0], images[49]]) expect(firstDifference(image, alone)).toBeUndefined();
  });

  test('are refused by the name of the damaged one', async () => {
    const empty = png({ colorType: ColorType.grey }, chunk('IDAT', deflateSync(Uint8Array.of(0))));
    await expect(decodeImages([...files, { path: 'bad.png', bytes: empty }])).rejects.toThrow(/^bad.png: .* damaged/);
  });
});

test('pictures that are too large together are refused before any is decoded', async () => {
  const bytes = png({ width: 16_384, height: 16_384, colorType: ColorType.grey });
  const files = Array.from({ length: 9 }, (_, i) => ({ path: `${i}.png`, bytes }));
  await expect(decodeImages(files)).rejects.toThrow(/^4.png: .* pixels together/);
});
