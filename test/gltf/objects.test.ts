import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mat4 } from '../../src/math/matrix4.ts';
import { gltf, place, show } from './models.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 5));

test.each([
  ['a turn and a stretch', [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1]],
  ['a mirror', [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]],
  ['a flattened y', [0, 0, 2, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 1]],
  ['a flattened z', [0, 0, 2, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]],
  ['nothing left', [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1]],
])('a node keeps a matrix with %s', async (_, matrix) => {
  const { scene } = await place(gltf((b) => b.square({}, { name: 'it', matrix })));
  expect(scene.get('it').worldMatrix).toEqual(near(matrix));
});

test('a rotation that is not of unit length gives the matrix that viewers compute from it', async () => {
  const [x, w] = [-0.3, 0.9];
  const { scene } = await place(gltf((b) => b.square({}, { name: 'it', rotation: [x, 0, 0, w], scale: [2, 1, 3] })));
  const [c, s] = [1 - 2 * x * x, 2 * x * w];
  expect(scene.get('it').worldMatrix).toEqual(near([2, 0, 0, 0, 0, c, s, 0, 0, -3 * s, 3 * c, 0, 0, 0, 0, 1]));
});

test('only the default scene is built, with its hierarchy, names and extras', async () => {
  const { scene, parts } = await place(
    gltf((b) => {
      b.add('scenes', { nodes: [b.square({}, { name: 'elsewhere' })] });
      const child = b.square({}, { name: 'child', translation: [1, 0, 0], extras: { health: 3 } });
      // The child is listed again, as some exporters do.
      b.json.scene = b.add('scenes', { nodes: [child, b.add('nodes', { children: [child], scale: [2, 2, 2] })] });
    }),
  );
  expect([parts.length, scene.find('elsewhere')]).toEqual([1, undefined]);
  expect(mat4.column(scene.get('child').worldMatrix, 3)).toEqual([2, 0, 0]);
  expect(scene.get('child').properties).toEqual({ health: 3 });
});

test('GPU instances share one mesh, under their node', async () => {
  const { scene } = await place(
    gltf((b) => {
      const attributes = {
        TRANSLATION: b.accessor('VEC3', [1, 0, 0, 2, 0, 0]),
        SCALE: b.accessor('VEC3', [1, 1, 1, 3, 3, 3]),
      };
      b.square({}, { name: 'many', extensions: { EXT_mesh_gpu_instancing: { attributes } } });
    }),
  );
  const { mesh, children } = scene.get('many');
  expect([mesh, new Set(children.map((child) => child.mesh)).size]).toEqual([undefined, 1]);
  expect(children.map(({ transform }) => [transform.position[0], transform.scale[0]])).toEqual([
    [1, 1],
    [2, 3],
  ]);
});

const skinned = gltf((b) => {
  const attributes = {
    JOINTS_0: b.accessor('VEC4', new Uint8Array(16)),
    WEIGHTS_0: b.accessor('VEC4', Array(16).fill(0.3)),
  };
  const bone = b.add('nodes', { name: 'bone' });
  b.add('scenes', { nodes: [b.square({ attributes }, { name: 'body', skin: b.add('skins', { joints: [bone] }) })] });
  b.clip('rise', bone, 'translation', [0, 2], 'VEC3', [0, 0, 0, 0, 4, 0]);
  b.clip('jump', bone, 'translation', [0, 1, 2], 'VEC3', [0, 7, 0, 0, 8, 0, 0, 9, 0], 'STEP');
});
const heightAt = (scene, group, time) => (scene.animate(time), group.find('body').skin.joints[0].transform.position[1]);

test('instances share meshes, but each has its own joints and clip', async () => {
  const { model, scene, group } = await place(skinned);
  const [second, still] = [{ clip: 'jump' }, { clip: false }].map((options) =>
    scene.add(model.instantiate(scene, options)),
  );
  expect([group, second, still].map((instance) => heightAt(scene, instance, 1.5))).toEqual([3, 8, 0]);
  expect(second.find('body').mesh).toBe(group.find('body').mesh);
});

test('a clip ends on its last pose, and then repeats', async () => {
  const { scene, group } = await place(skinned);
  expect([2, 2.5, -1].map((time) => heightAt(scene, group, time))).toEqual([4, 1, 0]);
});

test('a clip is chosen by name or index, and an unknown one gets the nearest name', async () => {
  for (const clip of [1, '1']) {
    const { scene, group } = await place(skinned, { clip });
    expect(heightAt(scene, group, 0)).toBe(7);
  }
  await expect(place(skinned, { clip: 'jmup' })).rejects.toThrow(
    'model.gltf: there is no clip "jmup". Did you mean "jump"?',
  );
});

test('cubic morph weights follow the Hermite formula, and replace the defaults', async () => {
  const json = gltf((b) => {
    const targets = [0, 1].map(() => ({ POSITION: b.accessor('VEC3', Array(12).fill(1)) }));
    const node = b.square({ targets }, { name: 'face', weights: [0.5, 0.25] });
    b.clip('smile', node, 'weights', [0, 2], 'SCALAR', [0, 0, 0, 1, 2, 0, 0, 4, 1, 1, 0, 0], 'CUBICSPLINE');
  });
  const { scene } = await place(json);
  expect(scene.get('face').morphWeights).toEqual([0.5, 0.25]);
  scene.animate(1);
  // Halfway: (v₀ + v₁) ÷ 2 + span · (out₀ − in₁) ÷ 8.
  expect(scene.get('face').morphWeights).toEqual(near([0.5 + 0.5, 1 - 1]));
});

const withCameras = gltf((b) => {
  b.square();
  const wide = b.add('cameras', { type: 'perspective', perspective: { yfov: 1, znear: 0.5, aspectRatio: 2 } });
  const plan = b.add('cameras', {
    name: 'plan',
    type: 'orthographic',
    orthographic: { xmag: 3, ymag: 3, znear: 0, zfar: 9 },
  });
  b.add('nodes', { name: 'wide', camera: wide, translation: [0, 0, 5] });
  b.add('nodes', { camera: plan });
});

test("a file's camera is chosen by its name, its node's or its index, and looks along −z", async () => {
  const { camera } = (await show(withCameras, { camera: 'wide' })).scene;
  expect([camera.fov, ...camera.viewport]).toEqual(near([180 / Math.PI, 1200, 600]));
  expect(mat4.transformPoint(camera.viewMatrix, [1, 2, 0])).toEqual(near([1, 2, -5]));
  for (const name of ['plan', 1]) expect((await show(withCameras, { camera: name })).scene.camera.height).toBe(6);
  await expect(show(withCameras, { camera: 'rear' })).rejects.toThrow('there is no camera "rear"');
});

test('lights in real units are dimmed, unless an exposure is given', async () => {
  const sunlit = (intensity) => gltf((b) => (b.square(), b.light({ type: 'directional', intensity })));
  const intensityOf = async (...given) => (await show(...given)).scene.lights[0].intensity;
  expect(await intensityOf(sunlit(Math.PI))).toBeCloseTo(1);
  expect(await intensityOf(sunlit(683))).toBeCloseTo(1.5);
  expect(await intensityOf(sunlit(683), { exposure: 1 })).toBeCloseTo(683 / Math.PI);
});

test('a file whose lights are all off gets the studio', async () => {
  const { scene } = await show(gltf((b) => (b.square(), b.light({ type: 'point', intensity: 0 }))));
  expect(scene.lights).toEqual([{ type: 'ambient', intensity: 1 }]);
});

test('a JPEG is read, and a WebP takes the place of its fallback', async () => {
  const { parts } = await place(
    gltf((b) => {
      const [jpeg, webp] = ['baseline.jpg', 'alpha.webp'].map((name) =>
        b.add('images', { bufferView: b.view(readFileSync(new URL(`../fixtures/image/${name}`, import.meta.url))) }),
      );
      for (const extensions of [undefined, { EXT_texture_webp: { source: webp } }]) {
        const index = b.add('textures', { source: jpeg, extensions });
        b.square({ material: { pbrMetallicRoughness: { baseColorTexture: { index } } } });
      }
    }),
  );
  expect(parts.map(({ material }) => material.texture.image.pixels[0] >>> 24)).toEqual([255, 128]);
});

test('a hidden node hides its lights too', async () => {
  const { scene } = await place(
    gltf((b) => {
      const children = [b.square(), b.light({ type: 'point' })];
      b.add('nodes', { name: 'off', children, extensions: { KHR_node_visibility: { visible: false } } });
    }),
  );
  expect([scene.get('off').visible, scene.lights]).toEqual([false, []]);
});
