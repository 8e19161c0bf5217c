import { spawnSync } from 'node:child_process';
import { afterAll, describe, expect, test } from 'vitest';
import { createRenderer, InputError, PerspectiveCamera, Scene, Texture } from '../../src/index.ts';
import {
  cos,
  defineShader,
  dissolve,
  fract,
  mix,
  noise,
  pow,
  select,
  sin,
  smoothstep,
  step,
  toon,
  vec2,
  vec3,
  vec4,
  water,
} from '../../src/shader.ts';

const SIDE = 64;
const renderer = await createRenderer({ threads: 1 });
afterAll(() => renderer.dispose());

/** A quad that just fills the picture, before a 2D camera or a 3D one. */
function filled(shader, object = {}, space = '2D', options = {}) {
  const camera =
    space === '3D' ? new PerspectiveCamera({ position: [0, 0, SIDE / 2], lookAt: [0, 0, 0], fov: 90 }) : undefined;
  const scene = new Scene({ viewport: [SIDE, SIDE], background: 'blue', camera, ...options });
  scene.resources.shaders.set('mine', shader);
  scene.add({ mesh: 'quad', shader: 'mine', scale: SIDE, ...object });
  return scene;
}

/** Checks every pixel against a function of (u, v), to within a level. */
async function expectPicture(scene, expected, options) {
  const bytes = new Uint8Array((await renderer.render(scene, options)).pixels.slice().buffer);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [u, v] = [((i % SIDE) + 0.5) / SIDE, 1 - (Math.floor(i / SIDE) + 0.5) / SIDE];
    const [actual, wanted] = [[...bytes.subarray(4 * i, 4 * i + 3)], expected(u, v).map((channel) => 255 * channel)];
    if (actual.some((level, c) => !(Math.abs(level - wanted[c]) <= 1)))
      expect({ u, v, rgb: actual }).toEqual({ u, v, rgb: wanted });
  }
}

const pixelsOf = async (scene, options) => (await renderer.render(scene, options)).pixels;
const BLUE = [0, 0, 1];
const twoTexels = (left, right) =>
  new Texture({ width: 2, height: 1, pixels: Uint32Array.of(left, right) }, { wrap: 'repeat' });

describe.each(['2D', '3D'])('in %s', (space) => {
  test('the usual functions agree with their definitions', async () => {
    const shader = defineShader({
      fragment: ({ uv }) =>
        vec4(
          mix(sin(uv.x.mul(7)), cos(uv.y.mul(5)), 0.25)
            .mul(0.5)
            .add(0.5),
          pow(smoothstep(0.2, 0.9, uv.x), 2.2),
          select(uv.y.gt(0.5), fract(uv.x.mul(4)), step(0.25, uv.x)),
          1,
        ),
    });
    await expectPicture(filled(shader, {}, space), (u, v) => {
      const t = Math.min(Math.max((u - 0.2) / 0.7, 0), 1);
      return [
        0.5 + 0.375 * Math.sin(7 * u) + 0.125 * Math.cos(5 * v),
        (t * t * (3 - 2 * t)) ** 2.2,
        v > 0.5 ? (4 * u) % 1 : Number(u >= 0.25),
      ];
    });
  });

  test('uniforms have defaults, and change between frames', async () => {
    const shader = defineShader({
      uniforms: { gain: 0.5, pair: [0.2, 0.4], ink: '#000033', invert: false },
      fragment({ uniforms: { gain, pair, ink, invert } }) {
        const rgb = vec3(pair.mul(gain), ink.b);
        return vec4(invert ? rgb.oneMinus() : rgb, 1);
      },
    });
    const scene = filled(shader, {}, space);
    const [quad] = scene.root.children;
    await expectPicture(scene, () => [0.1, 0.2, 0.2]);
    quad.uniforms = { gain: 2, ink: 'blue' };
    await expectPicture(scene, () => [0.4, 0.8, 1]);
    quad.uniforms = { pair: [1, 0], invert: true };
    await expectPicture(scene, () => [0.5, 1, 0.8]);
  });

  test('a texel that is scaled past white and back loses nothing', async () => {
    const shader = defineShader({
      fragment: ({ texel }) => texel.mul(vec4(4, 4, 4, 1)).mul(vec4(0.25, 0.25, 0.25, 1)),
    });
    const scene = filled(shader, { texture: 'blue' }, space);
    scene.resources.textures.set('blue', twoTexels(0xffcc9933, 0xffcc9933));
    await expectPicture(scene, () => [0.2, 0.6, 0.8]);
  });

  test('objects that share a shader keep their own uniforms', async () => {
    const shader = defineShader({ uniforms: { red: 0 }, fragment: ({ uniforms }) => vec4(uniforms.red, 0, 0, 1) });
    const half = (side, red) => ({
      mesh: 'quad',
      shader: 'mine',
      scale: [SIDE / 2, SIDE],
      position: [(side * SIDE) / 4, 0],
      uniforms: { red },
    });
    const scene = filled(shader, half(-1, 0.2), space);
    scene.add(half(1, 0.8));
    await expectPicture(scene, (u) => [u < 0.5 ? 0.2 : 0.8, 0, 0]);
  });

  test('a vertex function moves vertices with the time, and its varyings are interpolated', async () => {
    const shader = defineShader({
      vertex: ({ position, uv, time }) => ({
        position: position.add(vec3(time, 0, 0)),
        varyings: { height: uv.y, pair: vec2(uv.x, time) },
      }),
      fragment: ({ varyings }) => vec4(varyings.pair, varyings.height, 1),
    });
    await expectPicture(filled(shader, {}, space), (u, v) => (u < 0.25 ? BLUE : [u - 0.25, 0.25, v]), { time: 0.25 });
  });

  test.each([3, undefined])(
    'what a vertex function moves into view is not culled (displacement %s)',
    async (displacement) => {
      const vertex = ({ position }) => ({ position: position.sub(vec3(3, 0, 0)) });
      const shader = defineShader({ displacement, vertex, fragment: () => vec4(1) });
      await expectPicture(filled(shader, { position: [3 * SIDE, 0] }, space), () => [1, 1, 1]);
    },
  );

  test("the object's texture and a uniform's are sampled where the shader says", async () => {
    const shader = defineShader({
      uniforms: { extra: 'texture', absent: 'texture' },
      fragment: ({ texture, uv, time, uniforms: { extra, absent } }) =>
        vec4(
          texture.sample(uv.add(time)).r,
          extra.sample(vec2(uv.y.mul(2), 0)).g,
          absent ? 1 : extra.size.x.div(10),
          1,
        ),
    });
    const scene = filled(shader, { texture: 'reds', uniforms: { extra: 'greens' } }, space);
    scene.resources.textures
      .set('reds', twoTexels(0xff000000, 0xff0000ff))
      .set('greens', twoTexels(0xff00ff00, 0xff000000));
    await expectPicture(scene, (u, v) => [Number((u + 0.25) % 1 > 0.5), Number((2 * v) % 1 < 0.5), 0.2], {
      time: 0.25,
    });
  });

  test('discarded pixels show what is behind', async () => {
    const shader = defineShader({
      fragment({ uv, discard }) {
        discard(uv.x.lt(0.25).or(uv.y.gt(0.5)));
        return vec4(1, 0, 0, 1);
      },
    });
    const scene = filled(shader, {}, space);
    const behind = { mesh: 'quad', color: 'lime', scale: 4 * SIDE, position: [0, 0, -5] };
    scene.add(behind);
    if (space === '2D') scene.add(scene.root.children[0]); // In 3D it comes first, so its depth would hide the other.
    await expectPicture(scene, (u, v) => (u < 0.25 || v > 0.5 ? [0, 1, 0] : [1, 0, 0]));
  });

  test('position, pixel and derivatives', async () => {
    const shader = defineShader({
      fragment: ({ position, pixel, uv, dx }) =>
        vec4(position.y.div(SIDE).add(0.5), pixel.x.div(SIDE), dx(uv.x.mul(uv.x)).mul(SIDE / 2), 1),
    });
    await expectPicture(filled(shader, {}, space), (u, v) => [v, u, u]);
  });

  test('dissolve is whole at 0, gone at 1, and only ever loses pixels', async () => {
    const at = (amount) => pixelsOf(filled(dissolve, { uniforms: { amount } }, space));
    const isGone = (pixel) => pixel === 0xffff0000;
    const frames = [];
    for (const amount of [0, 0.35, 0.5, 0.7, 1]) frames.push(await at(amount));
    expect(new Set(frames[0])).toEqual(new Set([0xffffffff]));
    expect(frames[4].every(isGone)).toBe(true);
    for (let i = 1; i < frames.length; i++) {
      expect(frames[i].filter(isGone).length).toBeGreaterThan(frames[i - 1].filter(isGone).length);
      expect(frames[i - 1].every((pixel, p) => !isGone(pixel) || isGone(frames[i][p]))).toBe(true);
    }
  });

  test('water moves, and is fixed to the world', async () => {
    const sea = (scale) => filled(water, { scale, uniforms: { wavelength: 30 } }, space);
    const bytes = new Uint8Array((await pixelsOf(sea(SIDE))).slice().buffer);
    const texel = (u, v) => 4 * (Math.floor((1 - v) * SIDE) * SIDE + Math.floor(u * SIDE));
    await expectPicture(sea(2 * SIDE), (u, v) => [0, 1, 2].map((channel) => bytes[texel(u, v) + channel] / 255));
    expect(await pixelsOf(sea(SIDE), { time: 1 })).not.toEqual(await pixelsOf(sea(SIDE)));
  });
});

test('toon light takes only its bands', async () => {
  const lights = [{ type: 'point', position: [0, 0, 6] }];
  const scene = filled(toon, { uniforms: { bands: 4, highlight: 0, outline: 0 } }, '3D', { lights });
  const levels = new Set(Array.from(await pixelsOf(scene), (pixel) => pixel & 0xff));
  expect(levels).toEqual(new Set([64, 128, 191, 255]));
});

test('noise spans most of its range, smoothly', async () => {
  const shader = defineShader({ fragment: ({ uv }) => vec4(vec3(noise(uv.mul(8).sub(4))), 1) });
  const levels = Array.from(await pixelsOf(filled(shader)), (pixel) => pixel & 0xff);
  expect(Math.max(...levels) - Math.min(...levels)).toBeGreaterThan(200);
  expect(levels.every((level, i) => i % SIDE === 0 || Math.abs(level - levels[i - 1]) < 50)).toBe(true);
});

test('a custom shader gives the same pixels on several threads, and in a region', async () => {
  const scene = filled(water, { scale: 2000 }, '2D', { viewport: [1200, 900] });
  const whole = await pixelsOf(scene, { time: 2 });
  await using threaded = await createRenderer({ threads: 3 });
  for (let frame = 0; frame < 3; frame++) {
    expect(
      Buffer.from((await threaded.render(scene, { time: 2 })).pixels.slice().buffer).equals(Buffer.from(whole.buffer)),
    ).toBe(true);
  }
  expect(await pixelsOf(scene, { time: 2, region: [701, 333, 99, 1] })).toEqual(
    whole.slice(333 * 1200 + 701, 333 * 1200 + 800),
  );
});

describe('mistakes', () => {
  test('TypeScript refuses them, and accepts the examples', () => {
    const tsc = ['node_modules/typescript/bin/tsc', '-p', 'test/shaders/types'];
    expect(spawnSync(process.execPath, tsc, { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
  });

  const plain = ({ color }) => color;
  test.each([
    ['an operator', { fragment: ({ uv }) => vec4(uv.x * 2) }, {}, /Use methods/],
    [
      'vectors of two sizes',
      { fragment: ({ uv, color }) => color.add(uv) },
      {},
      /Cannot combine .*Vec4x4 with .*Vec2x4/,
    ],
    ['three channels', { fragment: ({ color }) => color.rgb }, {}, /Vec4x4|vec4/],
    ['no result', { fragment() {} }, {}, /Vec4x4|vec4/],
    ['a position of two components', { vertex: ({ uv }) => ({ position: uv }), fragment: plain }, {}, /Vec3x4|vec3/],
    ['a float for a mask', { fragment: ({ uv, color, discard }) => (discard(uv.x), color) }, {}, /Mask/],
    ['a misspelt uniform', { uniforms: { gain: 1 }, fragment: plain }, { gian: 2 }, /Did you mean "gain"/],
    ['a vector for a number', { uniforms: { gain: 1 }, fragment: plain }, { gain: [1, 2] }, /gain/],
    ['a uniform that is not finite', { uniforms: { gain: 1 }, fragment: plain }, { gain: NaN }, /gain/],
    ['an unknown texture', { uniforms: { map: 'texture' }, fragment: plain }, { map: 'gone' }, /no texture "gone"/],
  ])('%s gets a message, and the renderer goes on', async (_, definition, uniforms, message) => {
    const error = await renderer.render(filled(defineShader(definition), { uniforms })).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    await expectPicture(filled(defineShader({ fragment: plain })), () => [1, 1, 1]);
  });
});
