// Pixels against the specification's formulas, which are written out here again in 64-bit floats.
import { afterAll, describe, expect, test } from 'vitest';
import { createRandom } from '../../src/math/random.ts';
import { axesFacing, quaternion } from '../../src/math/rotation.ts';
import { vector } from '../../src/math/vector.ts';
import { createRenderer } from '../../src/renderer/renderer.ts';
import { OrthographicCamera } from '../../src/scene/camera.ts';
import { Scene } from '../../src/scene/scene.ts';
import { gltf, place, show } from './models.ts';

const { add, dot, normalize, scale } = vector;
const mix = (a, b, t) => a + (b - a) * t;
const decode = (level) => (level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4);
const encode = (x) => 255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * Math.min(x, 1) ** (1 / 2.4) - 0.055);

function neutral(color) {
  const x = Math.min(...color);
  const shifted = color.map((c) => c - (x < 0.08 ? x - 6.25 * x * x : 0.04));
  const peak = Math.max(...shifted);
  if (peak < 0.76) return shifted;
  const newPeak = 1 - 0.24 ** 2 / (peak + 0.24 - 0.76);
  return shifted.map((c) => mix((c * newPeak) / peak, newPeak, 1 - 1 / (0.15 * (peak - newPeak) + 1)));
}

/** Appendix B's BRDF × cos θ × illuminance, seen from +z. */
function reflected({ base = [1, 1, 1], metallic = 0, roughness = 1, n = [0, 0, 1], l = [0, 0, 1], lux = 2 }) {
  const v = [0, 0, 1];
  const h = normalize(add(l, v));
  const a2 = roughness ** 4;
  const D = a2 / (Math.PI * (dot(n, h) ** 2 * (a2 - 1) + 1) ** 2);
  const [Vl, Vv] = [dot(n, l), dot(n, v)].map((c) => 1 / (Math.abs(c) + Math.sqrt(a2 + (1 - a2) * c * c)));
  const fresnel = (f0) => f0 + (1 - f0) * (1 - Math.abs(dot(v, h))) ** 5;
  return base.map((c) => {
    const dielectric = mix(c / Math.PI, D * Vl * Vv, fresnel(0.04));
    return mix(dielectric, D * Vl * Vv * fresnel(c), metallic) * Math.max(0, dot(n, l)) * lux;
  });
}
const displayed = (radiance) => neutral(radiance).map(encode);

const renderer = await createRenderer({ threads: 1 });
afterAll(() => renderer.dispose());

const channels = (pixel) => [0, 8, 16, 24].map((shift) => (pixel >>> shift) & 255);

/** The pixels of a model that fills the view of a camera on +z. */
async function pixelsOf(make, { size = 1, lights, shader } = {}) {
  const camera = new OrthographicCamera({ viewport: [size, size], position: [0, 0, 5], lookAt: [0, 0, 0], height: 2 });
  const scene = new Scene({ camera, lights, background: 'transparent' });
  await place(gltf(make), { scene, shader });
  return [...(await renderer.render(scene)).pixels].map(channels);
}
const pixelOf = async (...given) => (await pixelsOf(...given))[0];

function expectColor(pixel, levels, note) {
  const error = Math.max(...levels.map((level, i) => Math.abs(level - pixel[i])));
  expect(error, `${note ?? ''} got ${pixel}, not ${levels.map(Math.round)}`).toBeLessThan(0.8);
}

const shiningFrom = (l) => quaternion.fromAxes(axesFacing(l));
const sun = (b, l, intensity = 2) => b.light({ type: 'directional', intensity }, { rotation: shiningFrom(l) });
const everyVertex = (b, type, value) => b.accessor(type, [value, value, value, value].flat());
const flat = (b, ...texel) => ({ index: b.texture([[[...texel, 255].slice(0, 4)]]) });
const MATTE = { pbrMetallicRoughness: { metallicFactor: 0 } };

describe('under punctual lights', () => {
  test('any material, normal and light give the BRDF', async () => {
    for (let seed = 0; seed < 150; seed++) {
      const random = createRandom(seed);
      const direction = (spread) => normalize([spread * (random() - 0.5), spread * (random() - 0.5), 1]);
      const [base, n, l] = [[random(), random(), random()], direction(2), direction(5)];
      const [metallic, roughness, lux] = [random(), 0.1 + 0.9 * random(), 8 * random()];
      const pixel = await pixelOf((b) => {
        const pbrMetallicRoughness = {
          baseColorFactor: [...base, 1],
          metallicFactor: metallic,
          roughnessFactor: roughness,
        };
        b.square({ material: { pbrMetallicRoughness }, attributes: { NORMAL: everyVertex(b, 'VEC3', n) } });
        sun(b, l, lux);
      });
      expectColor(pixel, displayed(reflected({ base, metallic, roughness, n, l, lux })), `seed ${seed}`);
    }
  });

  test('a point light falls off with the square of distance, within its range, in linear colour', async () => {
    const color = [1, 0.5, 0.2];
    const pixel = await pixelOf((b) => {
      b.square({ material: MATTE });
      b.light({ type: 'point', color, intensity: 60, range: 7 }, { translation: [3, 0, 4] });
    });
    const lux = (60 * (1 - (5 / 7) ** 4)) / 25;
    expectColor(pixel, displayed(vector.multiply(reflected({ l: [0.6, 0, 0.8], lux }), color)));
  });

  test('a spot light fades between its cones', async () => {
    const pixel = await pixelOf((b) => {
      b.square({ material: MATTE });
      b.light(
        { type: 'spot', intensity: 90, spot: { innerConeAngle: 0.4, outerConeAngle: 0.9 } },
        { translation: [3, 0, 4] },
      );
    });
    const share = (0.8 - Math.cos(0.9)) / (Math.cos(0.4) - Math.cos(0.9));
    expectColor(pixel, displayed(reflected({ l: [0.6, 0, 0.8], lux: (90 * share * share) / 25 })));
  });

  test('maps multiply their factors: colours are decoded, data is not, and occlusion spares direct light', async () => {
    const l = normalize([1, 0, 2]);
    const pixel = await pixelOf((b) => {
      const material = {
        pbrMetallicRoughness: {
          baseColorFactor: [0.9, 0.5, 1, 1],
          baseColorTexture: flat(b, 200, 180, 40, 0),
          roughnessFactor: 0.8,
          metallicFactor: 0.9,
          metallicRoughnessTexture: flat(b, 0, 153, 102, 0),
        },
        occlusionTexture: flat(b, 0, 0, 0),
        emissiveTexture: flat(b, 50, 100, 150),
        emissiveFactor: [1, 0.5, 0.25],
        extensions: { KHR_materials_emissive_strength: { emissiveStrength: 3 } },
      };
      b.square({ material, attributes: { COLOR_0: everyVertex(b, 'VEC3', [0.5, 1, 1]) } });
      sun(b, l);
    });
    const base = vector.multiply([200, 180, 40].map(decode), [0.45, 0.5, 1]);
    const glow = vector.multiply([50, 100, 150].map(decode), [3, 1.5, 0.75]);
    expectColor(pixel, [...displayed(add(reflected({ base, metallic: 0.36, roughness: 0.48, l }), glow)), 255]);
  });

  test('specular-glossiness gold is metallic-roughness gold', async () => {
    const [gold, l] = [[1, 0.77, 0.34], normalize([1, 0, 3])];
    const pixel = await pixelOf((b) => {
      const glossy = {
        diffuseFactor: [0, 0, 0, 1],
        specularFactor: gold,
        specularGlossinessTexture: flat(b, 255, 255, 255, 102),
      };
      b.square({ material: { extensions: { KHR_materials_pbrSpecularGlossiness: glossy } } });
      sun(b, l);
    });
    expectColor(pixel, displayed(reflected({ base: gold, metallic: 1, roughness: 0.6, l })));
  });

  describe.each([
    ['given', [1, 0, 0, 1]],
    ['derived', undefined],
  ])('a normal map with tangents %s', (_, tangent) => {
    const [x, y, z] = [204, 166, 230].map((level) => (2 * level) / 255 - 1);
    test.each([
      ['leans right and up', {}, [x, y]],
      ['turns with its node', { rotation: quaternion.from(90) }, [-y, x]],
      ['is mirrored with its node', { scale: [-1, 1, 1] }, [-x, y]],
      ['is reversed on a back face', { rotation: [0, 1, 0, 0] }, [x, -y]],
    ])('%s', async (_name, node, lean) => {
      const l = normalize([2, 1, 2]);
      const pixel = await pixelOf((b) => {
        const material = { ...MATTE, doubleSided: true, normalTexture: { ...flat(b, 204, 166, 230), scale: 0.7 } };
        const attributes = {
          NORMAL: everyVertex(b, 'VEC3', [0, 0, 1]),
          TANGENT: tangent && everyVertex(b, 'VEC4', tangent),
        };
        b.square({ material, attributes }, node);
        sun(b, l);
      });
      expectColor(pixel, displayed(reflected({ n: normalize([...scale(lean, 0.7), z]), l })));
    });
  });
});

describe('in the studio', () => {
  const facing = (n, pbrMetallicRoughness, more) => (b) =>
    b.square({
      material: { pbrMetallicRoughness, ...more?.(b) },
      attributes: { NORMAL: everyVertex(b, 'VEC3', normalize(n)) },
    });

  test('a mirror shows far more contrast than a matte surface, and neither goes black', async () => {
    const normals = [-0.3, -0.05, 0.05, 0.42].map((y) => [-0.15, y, 1]);
    const [mirror, matte] = await Promise.all(
      [{ roughnessFactor: 0 }, { metallicFactor: 0 }].map((finish) =>
        Array.fromAsync(
          normals,
          async (n) => (await pixelOf(facing(n, { ...finish, baseColorFactor: [0.6, 0.6, 0.6, 1] })))[0],
        ),
      ),
    );
    const spread = (levels) => Math.max(...levels) - Math.min(...levels);
    expect(spread(mirror)).toBeGreaterThan(3 * spread(matte));
    expect(Math.min(...mirror, ...matte)).toBeGreaterThan(40);
  });

  test('occlusion dims it as less ambient light would, from its own picture or a shared one', async () => {
    const dimmed = await pixelOf(facing([0, 0, 1], {}), {
      lights: [{ type: 'ambient', intensity: 1 + 0.5 * (0.2 - 1) }],
    });
    const own = facing([0, 0, 1], {}, (b) => ({ occlusionTexture: { ...flat(b, 51, 0, 0), strength: 0.5 } }));
    const shared = facing([0, 0, 1], {}, (b) => {
      const map = flat(b, 51, 255, 255);
      return { pbrMetallicRoughness: { metallicRoughnessTexture: map }, occlusionTexture: { ...map, strength: 0.5 } };
    });
    expect([await pixelOf(own), await pixelOf(shared)]).toEqual([dimmed, dimmed]);
    expect((await pixelOf(facing([0, 0, 1], {})))[0]).toBeGreaterThan(dimmed[0] + 20);
  });

  test('a model whose up is z looks as it would if it were turned upright', async () => {
    const [upright, lying] = await Array.fromAsync([0, 90], async (pitch) => {
      const json = gltf((b) => b.square({ material: MATTE }, { rotation: quaternion.from({ pitch }) }));
      const { scene } = await show(json, { up: pitch ? 'z' : 'y', shadows: true, size: [32, 32] });
      return [...(await renderer.render(scene)).pixels].map(channels);
    });
    lying.forEach((pixel, i) => expectColor(pixel, upright[i]));
  });

  test.each([1e-6, 1e6])('a normal-mapped model looks the same at %d of its size', async (factor) => {
    const [plain, scaled] = await Array.fromAsync([1, factor], async (size) => {
      const material = (b) => ({ ...MATTE, normalTexture: flat(b, 204, 60, 200) });
      const json = gltf((b) => b.square({ material: material(b) }, { scale: [size, size, size] }));
      const { scene } = await show(json, { size: [255, 255] });
      return channels((await renderer.render(scene)).pixels[127 * 256]);
    });
    expectColor(scaled, plain);
  });

  test('the camera takes in the whole shadow', async () => {
    const json = gltf((b) => b.square({ material: { doubleSided: true } }));
    const { scene } = await show(json, { shadows: true, size: [64, 64], view: 'top', background: 'transparent' });
    const { pixels } = await renderer.render(scene);
    const isRim = (i) => [i % 64, i >> 6].some((along) => along === 0 || along === 63);
    expect(pixels.filter((pixel) => pixel >>> 24 > 100).length).toBeGreaterThan(500);
    expect(pixels.filter((pixel, i) => isRim(i) && pixel >>> 24 > 0)).toHaveLength(0);
  });

  test('shadows add a shadow under the model, and leave the rest of a clear background clear', async () => {
    const json = gltf((b) => b.square({ material: { doubleSided: true } }));
    const shadowPixels = async (shadows) => {
      const { scene } = await show(json, { shadows, size: [64, 64], elevation: 40, background: 'transparent' });
      const pixels = [...(await renderer.render(scene, { samples: 1 })).pixels].map(channels);
      expect(pixels.filter(([, , , alpha]) => alpha === 0).length).toBeGreaterThan(1000);
      return pixels.filter(([red, , , alpha]) => red === 0 && alpha > 60).length;
    };
    expect(await shadowPixels(false)).toBe(0);
    expect(await shadowPixels(true)).toBeGreaterThan(20);
  });
});

describe('base colour', () => {
  const tinted = (more) => (b) => {
    const pbrMetallicRoughness = { baseColorFactor: [0.5, 0.02, 1, 1], baseColorTexture: flat(b, 200, 30, 100, 0) };
    b.square({
      material: { pbrMetallicRoughness, ...more },
      attributes: { COLOR_0: everyVertex(b, 'VEC3', [0.5, 1, 0.2]) },
    });
  };
  const expected = vector.multiply([200, 30, 100].map(decode), [0.25, 0.02, 0.2]).map(encode);

  test('is a product in linear light under `unlit` and KHR_materials_unlit, with no tone mapping', async () => {
    expectColor(await pixelOf(tinted(), { shader: 'unlit' }), [...expected, 255]);
    expectColor(await pixelOf(tinted({ extensions: { KHR_materials_unlit: {} } })), [...expected, 255]);
  });

  test('is lit on its stored values under `lambert`', async () => {
    const lights = [
      { type: 'ambient', intensity: 0.25 },
      { type: 'directional', direction: [0, -0.6, -0.8], intensity: 0.5 },
    ];
    expectColor(await pixelOf(tinted(), { shader: 'lambert', lights }), scale(expected, 0.65));
  });

  test('keeps every level of a texture on its way through linear light', async () => {
    const greys = Array.from({ length: 16 }, (_, y) =>
      Array.from({ length: 16 }, (__, x) => [...Array(3).fill(16 * y + x), 255]),
    );
    const make = (b) =>
      b.square({
        material: { pbrMetallicRoughness: { baseColorTexture: { index: b.texture(greys) } } },
        attributes: { COLOR_0: everyVertex(b, 'VEC3', [1, 1, 1]) },
      });
    expect(await pixelsOf(make, { size: 16, shader: 'unlit' })).toEqual(greys.flat());
  });

  test.each([
    ['OPAQUE', undefined, 255],
    ['MASK', undefined, 0],
    ['MASK', 0.3, 255],
    ['BLEND', undefined, 102],
  ])('with alpha 0.4 in mode %s, cut off at %s, covers %i', async (alphaMode, alphaCutoff, alpha) => {
    for (const shader of [undefined, 'unlit']) {
      const make = (b) => {
        const pbrMetallicRoughness = { baseColorFactor: [1, 1, 1, 0.5], baseColorTexture: flat(b, 9, 9, 9, 204) };
        b.square({ material: { pbrMetallicRoughness, alphaMode, alphaCutoff } });
      };
      expect((await pixelOf(make, { shader }))[3]).toBe(alpha);
    }
  });
});

describe('a sampler', () => {
  const [NEAREST, LINEAR] = [9728, 9729];
  const [NEAREST_MIPMAP_NEAREST, LINEAR_MIPMAP_NEAREST, NEAREST_MIPMAP_LINEAR, LINEAR_MIPMAP_LINEAR] = [
    9984, 9985, 9986, 9987,
  ];
  /** The top row of a square of `size` pixels that shows columns of `levels`. */
  async function rowOf(levels, sampler, size) {
    const make = (b) => {
      const index = b.texture([levels.map((level) => [level, level, level, 255])], { wrapS: 33071, ...sampler });
      b.square({ material: { pbrMetallicRoughness: { baseColorTexture: { index } } } });
    };
    return (await pixelsOf(make, { size, shader: 'unlit' })).slice(0, size).map(([red]) => red);
  }
  /** White and black mixed as light, which is taken as the square of a level. */
  const whiteness = (share) => expect.closeTo(255 * Math.sqrt(share), -0.5);

  test.each([
    [NEAREST, LINEAR_MIPMAP_LINEAR, [0, 0, 1, 1]],
    [NEAREST, LINEAR, [0, 0, 1, 1]],
    [LINEAR, NEAREST, [0, 0.25, 0.75, 1]],
    [LINEAR, NEAREST_MIPMAP_LINEAR, [0, 0.25, 0.75, 1]],
    [undefined, undefined, [0, 0.25, 0.75, 1]],
  ])('magnifies by %s, whatever %s says', async (magFilter, minFilter, shares) => {
    expect(await rowOf([0, 255], { magFilter, minFilter }, 4)).toEqual(shares.map(whiteness));
  });

  // The first pixel's centre is at 4/3 texels, and its level is log₂(8/3) = 1.415. Level 1 is ½ 0 0 0, and level 2 is ¼ 0.
  test.each([
    [NEAREST, 0],
    [LINEAR, 1 / 6],
    [NEAREST_MIPMAP_NEAREST, 1 / 2],
    [LINEAR_MIPMAP_NEAREST, 5 / 12],
    [NEAREST_MIPMAP_LINEAR, mix(1 / 2, 1 / 4, 0.415)],
    [LINEAR_MIPMAP_LINEAR, mix(5 / 12, 1 / 4, 0.415)],
  ])('minifies by %s', async (minFilter, share) => {
    for (const magFilter of [NEAREST, LINEAR]) {
      const [first] = await rowOf([255, 0, 0, 0, 0, 0, 0, 0], { magFilter, minFilter }, 3);
      expect(first).toEqual(whiteness(share));
    }
  });

  test('keeps every level where it has nothing to mix', async () => {
    const levels = Array.from({ length: 256 }, (_, level) => level);
    expect(await rowOf(levels, {}, 256)).toEqual(levels);
  });

  test('mixes alpha, and maps that hold data, as plain numbers', async () => {
    const stripes = (b) => ({ index: b.texture([[0, 254].map((level) => [255, level, 0, level])], {}) });
    const l = normalize([1, 0, 3]);
    const pixel = await pixelOf((b) => {
      b.square({
        material: {
          pbrMetallicRoughness: { baseColorFactor: [0.2, 0.2, 0.2, 1], metallicRoughnessTexture: stripes(b) },
        },
      });
      sun(b, l);
    });
    expectColor(pixel, displayed(reflected({ base: [0.2, 0.2, 0.2], roughness: 127 / 255, l })));
    const blended = (b) =>
      b.square({ material: { pbrMetallicRoughness: { baseColorTexture: stripes(b) }, alphaMode: 'BLEND' } });
    expect((await pixelOf(blended))[3]).toBe(127);
  });
});

describe('each map has its own UV set and transform', () => {
  const QUARTERS = [
    [60, 110],
    [160, 210],
  ].map((row) => row.map((level) => [level, 0, 0, 255]));
  const moved = (transform) => ({ extensions: { KHR_texture_transform: transform } });
  const cases = [
    ['plain', {}, [60, 110, 160, 210]],
    ['second set', { texCoord: 1 }, [110, 60, 210, 160]],
    ['offset', moved({ offset: [0, 0.5] }), [160, 210, 60, 110]],
    ['quarter turn', moved({ offset: [0, 1], rotation: Math.PI / 2 }), [160, 60, 210, 110]],
    ['scale of 0', moved({ offset: [0.75, 0.75], scale: [0, 0] }), [210, 210, 210, 210]],
  ];
  const square = (b, material) =>
    b.square({ material, attributes: { TEXCOORD_1: b.accessor('VEC2', [1, 1, 0, 1, 0, 0, 1, 0]) } });

  test.each(cases)('base colour: %s', async (_, mapping, levels) => {
    const make = (b) =>
      square(b, { pbrMetallicRoughness: { baseColorTexture: { index: b.texture(QUARTERS), ...mapping } } });
    expect((await pixelsOf(make, { size: 2, shader: 'unlit' })).map(([red]) => red)).toEqual(levels);
  });

  test.each(cases)('emission: %s, whatever base colour has', async (_, mapping, levels) => {
    for (const [name, other] of cases) {
      const make = (b) => {
        const index = b.texture(QUARTERS);
        square(b, {
          pbrMetallicRoughness: { baseColorTexture: { index, ...other } },
          emissiveTexture: { index, ...mapping },
          emissiveFactor: [1, 1, 1],
        });
        sun(b, [0, 0, -1]);
      };
      expect(
        (await pixelsOf(make, { size: 2 })).map(([red]) => red),
        name,
      ).toEqual(levels);
    }
  });
});
