// Kernels are cut into stages at their texture reads, and loop over many lights. Neither may show in a picture.
import { describe, expect, test } from 'vitest';
import { Scene } from '../../src/index.ts';
import { defineShader, fract, select, vec2, vec3, vec4 } from '../../src/shader.ts';
import { paint, rgba } from '../image/pictures.ts';
import { forSeeds } from '../reference/seeds.ts';
import { colorsOf, crop, draw, expectSamePixels } from './drawing.ts';
import {
  addMesh,
  addTexture,
  ANY_ALPHA,
  deepScene,
  FILTERS,
  flatScene,
  globe,
  pose3D,
  randomMap,
  soup,
  speckles,
  WRAPS,
} from './props.ts';

const uniforms = { a: 'texture', b: 'texture', c: 'texture' };

const blurOf =
  (side) =>
  ({ uniforms: { a }, uv }) =>
    Array.from({ length: side * side }, (_, i) => a.sample(uv.add(vec2(i % side, Math.floor(i / side)).div(99))))
      .reduce((sum, tap) => sum.add(tap))
      .div(side * side);

const SHADERS = {
  'many textures': {
    fragment: ({ uniforms: { a, b, c }, uv, color }) =>
      a
        .sample(uv)
        .add(b.sample(uv.mul(3)))
        .add(c.sample(uv.mul(0.3)))
        .div(3)
        .mul(color),
  },
  'dependent reads': {
    fragment({ uniforms: { a, b, c }, uv, texel }) {
      const last = [a, b, c, a, b, c].reduce((at, texture) => at.add(texture.sample(at).xy.mul(0.2)), uv.add(texel.xy));
      return vec4(c.sample(last).rgb, 1);
    },
  },
  'reads for each light': {
    fragment({ uniforms: { a, b }, uv, lights, normal }) {
      const base = b.sample(uv);
      const lit = lights.sum(({ direction, color }) =>
        a.sample(base.xy.add(direction.xy)).rgb.mul(color).mul(normal.dot(direction).abs()),
      );
      return vec4(lit.add(a.sample(lit.xy).rgb.mul(0.2)), 1);
    },
  },
  'discard after reads': {
    fragment({ uniforms: { a, b }, uv, color, discard, dx }) {
      const mask = a.sample(uv);
      discard(mask.r.lt(0.3));
      return select(dx(uv.x).gt(0), color, b.sample(mask.xy));
    },
  },
  'a vertex function': {
    vertex({ uniforms: { a }, position, uv }) {
      const lift = a.sample(uv).rgb;
      return { position: position.add(lift.mul(0.2)), uv: uv.mul(2), varyings: { lift, at: position.xy } };
    },
    fragment: ({ uniforms: { b }, varyings: { lift, at }, texel }) =>
      vec4(b.sample(fract(at)).rgb.add(lift).add(texel.rgb).div(3), 1),
  },
};

/** The same pixels, from a shader that holds too many values to be cut into stages. */
const tooLarge = ({ fragment, ...rest }) => ({
  ...rest,
  fragment(input) {
    const { uv, time } = input;
    const nothing = Array.from({ length: 260 }, (_, i) => uv.x.add(i)).reduce(
      (sum, value) => sum.add(value),
      input.uniforms.c.sample(uv).r,
    );
    // Alpha is passed through, since an opaque surface is drawn in another order than one that may blend.
    const { rgb, a } = fragment(input);
    return vec4(select(time.lt(0), vec3(nothing), rgb), a);
  },
});

function sceneOf(dice, isDeep, lightCount) {
  const lights = dice.list(lightCount, (i) => ({
    type: 'directional',
    direction: dice.point([1, 1, 1]),
    intensity: 1 / lightCount,
    shadows: isDeep && i === 0 && lightCount === 2,
  }));
  const scene = (isDeep ? deepScene : flatScene)(dice, { lights });
  const texture = (filter = dice.pick(FILTERS)) =>
    addTexture(scene, speckles(dice, [8, 8], dice.pick([[255], ANY_ALPHA])), { filter, wrap: dice.pick(WRAPS) });
  const look = { shader: 'own', uniforms: { a: texture('mipmap'), b: texture(), c: texture() } };
  const pose = (scale) =>
    isDeep ? pose3D(dice) : { position: dice.point([50, 15]), rotation: dice.between(0, 360), scale };
  const loose = (topology) => addMesh(scene, { topology, ...soup(dice, 6, () => dice.point([1, 1, 1])) });
  const ball = globe(12, 8);
  const uvs = ball.positions.filter((_, i) => i % 3 < 2);
  scene.add({ ...look, ...pose(2), tilemap: randomMap(dice, scene), ...(isDeep && { scale: 0.05 }) });
  for (const mesh of ['quad', addMesh(scene, { ...ball, uvs }), loose('lines'), loose('points')])
    scene.add({ ...look, ...pose(25), mesh, texture: texture(), thickness: 4, doubleSided: true });
  scene.add({ ...look, mesh: 'quad', texture: texture(), scale: isDeep ? 1 : 8 });
  return scene;
}

function drawWith(definition, scene, options?) {
  scene.resources.shaders.set('own', defineShader({ uniforms, ...definition }));
  return draw(scene, options);
}

describe.for([
  ['2D', false],
  ['3D', true],
])('on sprites, maps, meshes, lines and points in %s', ([, isDeep]) => {
  test.for(Object.entries(SHADERS))(
    'a shader with %s is the same in stages, in one piece and in a region',
    ([, shader]) =>
      forSeeds(2, async (dice) => {
        const scene = sceneOf(dice, isDeep, dice.seed % 2 ? 5 : 2);
        const staged = await drawWith(shader, scene);
        expect(colorsOf(staged).length).toBeGreaterThan(20);
        const region = [37, 9, 71, 22];
        expectSamePixels(await draw(scene, { region }), crop(staged, region), 'region');
        expectSamePixels(await drawWith(tooLarge(shader), scene), staged, 'one piece');
      }),
  );

  test('a blur may read a mipmapped texture 81 times', () =>
    forSeeds(1, async (dice) => {
      const frame = await drawWith({ fragment: blurOf(9) }, sceneOf(dice, isDeep, 0));
      expect(colorsOf(frame).length).toBeGreaterThan(20);
    }));

  test('a shader may discard, and first read an input, while it adds up many lights', () =>
    forSeeds(2, async (dice) => {
      const scene = sceneOf(dice, isDeep, 5);
      const shade = (input, shadeLight) => vec4(input.lights.sum(shadeLight).mul(input.texel.rgb), 1);
      const isHole = ({ texel }) => texel.r.lt(0.4);
      const inside = (input) =>
        shade(input, ({ color }) => {
          input.discard(isHole(input));
          return color;
        });
      function outside(input) {
        input.discard(isHole(input));
        return shade(input, ({ color }) => color);
      }
      expectSamePixels(await drawWith({ fragment: inside }, scene), await drawWith({ fragment: outside }, scene));
    }));
});

test('a sprite that repeats its texture many times gives a shader its true UVs', async () => {
  const scene = new Scene({ viewport: [1, 1] });
  const texture = addTexture(
    scene,
    paint(256, 256, () => rgba(0, 0, 0)),
  );
  scene.add({ mesh: 'quad', texture, shader: 'own', scale: 999, uvScale: [102, 204] });
  const frame = await drawWith({ fragment: ({ uv }) => vec4(uv.div(255), 0, 1) }, scene);
  expect(colorsOf(frame)).toEqual(['#336600ff']);
});

test.for([1, 3, 4, 20])('a sum over %i lights has its true slope', async (count) => {
  const lights = Array.from({ length: count }, () => ({
    type: 'directional',
    direction: [0, 0, 1],
    intensity: 1 / count,
  }));
  const scene = new Scene({ viewport: [8, 8], lights });
  scene.add({ mesh: 'quad', shader: 'own', scale: 99 });
  const fragment = ({ lights: all, pixel, dx }) => vec4(dx(all.sum(({ color }) => color.mul(pixel.x.mul(0.2)))), 1);
  expect(colorsOf(await drawWith({ fragment }, scene))).toEqual(['#333333ff']);
});
