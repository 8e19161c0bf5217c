import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/math/random.ts';
import { quaternion } from '../../src/math/rotation.ts';
import { vector } from '../../src/math/vector.ts';
import { corners, load, TRIANGLE } from './load.ts';

const close = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value, 6)));
const areaVector = ([a, b, c]) => vector.scale(vector.cross(vector.subtract(b, a), vector.subtract(c, a)), 0.5);
const triangles = (geometry) => corners(geometry).flatMap((_, i, all) => (i % 3 ? [] : [all.slice(i, i + 3)]));

describe('numbers', () => {
  test('are read as JavaScript reads them, in any notation', async () => {
    const spellings = [String, ...[6, 40].map((digits) => (x) => x.toFixed(digits)), (x) => x.toExponential(9)];
    const number = fc.double({ min: -1e30, max: 1e30, noNaN: true });
    const property = fc.asyncProperty(number, fc.constantFrom(...spellings), async (x, spell) => {
      const { geometry } = await load(`v ${spell(x)} 0 0\np 1`);
      const expected = Math.fround(Number(spell(x)));
      expect(Math.abs(geometry.positions[0] - expected)).toBeLessThanOrEqual(Math.abs(expected) * 2 ** -23);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('may leave out digits and carry signs', async () => {
    const { geometry } = await load('v .5 -.25 +3.\nv 1E2 25e-2 1.5e+001\nl 1 2');
    expect([...geometry.positions]).toEqual([0.5, -0.25, 3, 100, 0.25, 15]);
  });
});

describe('a file as tools save it gives the same mesh', () => {
  const clean = `${TRIANGLE}v 1 1 0\nvt 0 0\nvt 1 0\nvn 0 0 1\nf 1/1/1 2/2/1 4/2/1 3/1/1\n`;
  test.each(
    Object.entries({
      'byte-order mark': `\ufeff${clean}`,
      CRLF: clean.replaceAll('\n', '\r\n'),
      'CR alone': clean.replaceAll('\n', '\r'),
      'no last line end': clean.trimEnd(),
      'tabs and indents': clean.replaceAll(' ', ' \t').replaceAll('\n', ' \n\n  '),
      comments: `# 모델\n${clean.replaceAll('\n', ' # note\n')}`,
      'upper case': clean.toUpperCase(),
      'continued lines': clean.replace(' 4/', ' \\\n4/').replace(' 3/', '\\ \r\n 3/'),
      'statements that are not drawn': `o a b\ng\nvp 1 2\nshadow_obj x.obj\n${clean}`,
      'weights and third coordinates': clean.replace('v 1 1 0', 'v 1 1 0 1').replace('vt 1 0', 'vt 1 0 0'),
      'one texture coordinate': clean.replace('vt 1 0', 'vt 1'),
      'negative indices': clean.replace(/f .*/, 'f -4/-2/-1 -3/-1/-1 -1/-1/-1 -2/-2/-1'),
      'faces first': clean.replace(/([^]*)(f .*\n)/, '$2$1'),
      'padding after the end': `${clean}\x1a\0\0`,
    }),
  )('%s', async (_, text) => {
    const [{ geometry, warnings }, { geometry: expected }] = [await load(text), await load(clean)];
    for (const name of ['positions', 'uvs', 'normals'])
      expect(corners(geometry, name)).toEqual(corners(expected, name));
    expect(warnings).toEqual([]);
  });
});

describe('faces', () => {
  test('keep their order, and share equal corners', async () => {
    const { geometry } = await load(`${TRIANGLE}v 1 1 0\nv 9 9 9\nf 4 3 2\nf 1 2 3`);
    expect([...geometry.indices]).toEqual([0, 1, 2, 3, 2, 1]);
    expect([...geometry.positions]).toEqual([1, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0]);
  });

  test('count negative indices back from where they stand', async () => {
    const { geometry } = await load(`${TRIANGLE}f -3 -2 -1\nv 0 0 5\nf -3 -2 -1`);
    expect([...geometry.indices]).toEqual([0, 1, 2, 1, 2, 3]);
  });

  test('get one vertex for each distinct position, texture coordinate and normal', async () => {
    const random = createRandom(3);
    const picks = Array.from({ length: 3000 }, () => [4, 30, 5].map((count) => 1 + Math.floor(random() * count)));
    const pool = (count, line) => Array.from({ length: count }, (_, i) => line(i + 1)).join('\n');
    const faces = pool(
      1000,
      (n) =>
        `f ${picks
          .slice(3 * n - 3, 3 * n)
          .map((pick) => pick.join('/'))
          .join(' ')}`,
    );
    const pools = [pool(4, (n) => `v ${n} 0 0`), pool(30, (n) => `vt ${n} 0`), pool(5, (n) => `vn ${n} 1 0`)];
    const { geometry } = await load([...pools, faces].join('\n'));
    const [positions, uvs, normals] = ['positions', 'uvs', 'normals'].map((name) => corners(geometry, name));
    expect(picks.map((_, i) => [positions[i][0], uvs[i][0], Math.round(normals[i][0] / normals[i][1])])).toEqual(picks);
    expect(geometry.vertexCount).toBe(new Set(picks.map(String)).size);
  });

  test('that are concave are covered exactly and wind as given, in any plane', async () => {
    for (let seed = 0; seed < 200; seed++) {
      const random = createRandom(seed);
      const turn = quaternion.from({ yaw: 360 * random(), pitch: 360 * random(), roll: 360 * random() });
      const radii = Array.from({ length: 4 + (seed % 20) }, () => 0.1 + random());
      const step = (2 * Math.PI) / radii.length;
      const star = radii.map((r, i) => quaternion.rotate(turn, [r * Math.cos(i * step), r * Math.sin(i * step), 0]));
      const area = radii.reduce((sum, r, i) => sum + (r * radii.at(i - 1) * Math.sin(step)) / 2, 0);
      const { geometry } = await load(
        `${star.map((p) => `v ${p.join(' ')}\n`).join('')}f ${star.map((_, i) => i + 1).join(' ')}`,
      );
      const areas = triangles(geometry).map((three) =>
        vector.dot(areaVector(three), quaternion.rotate(turn, [0, 0, 1])),
      );
      expect(Math.min(...areas), `seed ${seed}`).toBeGreaterThan(-1e-6);
      expect(
        areas.reduce((a, b) => a + b),
        `seed ${seed}`,
      ).toBeCloseTo(area, 5);
    }
  });

  test('may have a hole that a doubled edge leads to', async () => {
    const ring = [
      [0, 0],
      [3, 0],
      [3, 3],
      [0, 3],
      [1, 1],
      [1, 2],
      [2, 2],
      [2, 1],
    ];
    const { geometry } = await load(`${ring.map(([x, y]) => `v ${x} ${y} 0\n`).join('')}f 1 2 3 4 1 5 6 7 8 5`);
    expect(triangles(geometry).reduce((sum, three) => sum + Math.abs(areaVector(three)[2]), 0)).toBe(8);
  });
});

describe('missing normals', () => {
  // Two faces of equal area that meet at a right angle along the y axis.
  const roof = (first, second) => `v 0 0 0\nv 0 1 0\nv -1 0 0\nv 0 0 -1\nvn 0 3 0\nvn 0 0 0\n${first}\n${second}`;
  const [front, side, between] = [
    [0, 0, 1],
    [1, 0, 0],
    [Math.SQRT1_2, 0, Math.SQRT1_2],
  ];
  const flat = [front, front, front, side, side, side];
  const smooth = [between, between, front, between, side, between];

  test('are left out where all is flat', async () => {
    expect((await load(roof('f 1 2 3', 's off\nf 1 4 2'))).geometry.normals).toBeUndefined();
  });

  test.each([
    ['are shared in a smoothing group', 's 1\nf 1 2 3', 'f 1 4 2', smooth],
    ['are shared after "s on"', 's on\nf 1 2 3', 'f 1 4 2', smooth],
    ['are shared across materials', 's 1\nf 1 2 3', 'usemtl other\nf 1 4 2', smooth],
    ['are not shared between groups', 's 1\nf 1 2 3', 's 2\nf 1 4 2', flat],
    ['are not shared with a flat face', 's 1\nf 1 2 3', 's 0\nf 1 4 2', flat],
    ['replace normals of no length', 'f 1//2 2//2 3//2', 's 1\nf 1 4 2', flat],
    ['stand beside given ones', 'f 1//1 2 3', 'f 1 4 2', flat.with(0, [0, 1, 0])],
  ])('%s', async (_, first, second, expected) => {
    const { parts } = await load(roof(first, second));
    expect(parts.flatMap(({ geometry }) => corners(geometry, 'normals'))).toEqual(close(expected));
  });
});

describe('vertex colours', () => {
  test.each([
    ['to 1', '1 0.2 0', '0 0 1 0.4'],
    ['to 255', '255 51 0', '0 0 255 102'],
  ])('may run %s, and are white where they are left out', async (_, second, third) => {
    const { geometry } = await load(`v 0 0 0\nv 1 0 0 ${second}\nv 0 1 0 ${third}\nv 1 1 1\nl 1 2\nl 3 4`);
    expect(corners(geometry, 'colors')).toEqual(
      close([
        [1, 1, 1, 1],
        [1, 0.2, 0, 1],
        [0, 0, 1, 0.4],
        [1, 1, 1, 1],
      ]),
    );
  });
});

test('lines and points become parts of their own', async () => {
  const { parts } = await load(`${TRIANGLE}l 1 2 3 1\nf 1 2 3\np 3 1\nl 2 1`);
  expect(parts.map(({ geometry }) => [geometry.topology, ...geometry.indices])).toEqual([
    ['lines', 0, 1, 1, 2, 2, 0, 1, 0],
    ['triangles', 0, 1, 2],
    ['points', 0, 1],
  ]);
});

test('vertices alone are a point cloud', async () => {
  const { geometry, warnings } = await load(TRIANGLE);
  expect([geometry.topology, geometry.indices.length]).toEqual(['points', 3]);
  expect(warnings).toEqual(['model.obj: there are no faces, so the vertices are drawn as points.']);
});

test('indices of a kind that the file has none of are dropped with a warning', async () => {
  const { geometry, warnings } = await load(`${TRIANGLE}f 1/1/1 2/2/2 3/3/3`);
  expect([geometry.uvs, geometry.normals]).toEqual([undefined, undefined]);
  expect(warnings).toEqual([expect.stringContaining('no "vt" lines'), expect.stringContaining('no "vn" lines')]);
});
