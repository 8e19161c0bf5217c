import {
  Camera2D,
  GameObject,
  isometricLayout,
  loadScene,
  mat4,
  Mesh,
  type GameObjectOptions,
  type RenderOptions,
  type Scene,
} from 'ckrender';
import { join } from 'node:path';
import { addMap, plane, random, space, sphere, spread, texture, times } from './parts.ts';

export interface Case {
  /** The usual count. Each case is also run with ten times that. */
  readonly count: number;
  readonly of: string;
  readonly options?: RenderOptions;
  build(count: number): Scene | Promise<Scene>;
}

function withMesh(
  scene: Scene,
  mesh: Mesh,
  count: number,
  object: (i: number) => GameObjectOptions = () => ({}),
): Scene {
  scene.resources.meshes.set('mesh', mesh);
  scene.resources.textures.set('skin', texture(512, { filter: 'mipmap' }));
  for (let i = 0; i < count; i++)
    scene.add({ mesh: 'mesh', shader: scene.lights.length > 0 ? 'lambert' : 'unlit', ...object(i) });
  return scene;
}

const scattered = (size: number): GameObjectOptions => ({
  position: [spread(1.5), spread(0.7), spread(0.8)],
  scale: size,
  rotation: spread(180),
});
const onScreen = (): [number, number] => [spread(960), spread(540)];

function sprites(count: number, textures: number, sprite: (i: number) => GameObjectOptions = () => ({})): Scene {
  const scene = plane();
  for (let i = 0; i < textures; i++) scene.resources.textures.set(`${i}`, texture(32, { disc: 32 }));
  for (let i = 0; i < count; i++)
    scene.add({ mesh: 'quad', texture: `${i % textures}`, position: onScreen(), scale: 32, ...sprite(i) });
  return scene;
}

function strokes(count: number): Scene {
  const positions = times(count, onScreen).flatMap(([x, y]) => [x, y, 0, x + spread(60), y + spread(60), 0]);
  return withMesh(plane(), new Mesh({ topology: 'lines', positions }), 1);
}

function skinned(triangles: number): Scene {
  const joints = [new GameObject(), new GameObject({ rotation: 30 })];
  return withMesh(space(), sphere(triangles, true), 1, () => ({
    skin: { joints, inverseBindMatrices: [mat4.identity, mat4.identity] },
  }));
}

function zoomedOut(cells: number): Scene {
  const side = Math.round(Math.sqrt(cells));
  return addMap(plane({ camera: new Camera2D({ zoom: 1920 / 32 / side }) }), side, texture(256, { filter: 'mipmap' }));
}

export const CASES: Record<string, Case> = {
  lines: { count: 10_000, of: 'lines of about 40 pixels', build: strokes },
  points: {
    count: 100_000,
    of: 'points',
    build: (count) =>
      withMesh(
        plane(),
        new Mesh({ topology: 'points', positions: times(count, onScreen).flatMap(([x, y]) => [x, y, 0]) }),
        1,
      ),
  },
  sprites: { count: 5000, of: 'upright 32-pixel sprites', build: (count) => sprites(count, 1) },
  'tinted sprites': {
    count: 5000,
    of: 'turned, tinted sprites',
    build: (count) => sprites(count, 1, () => ({ color: [random(), random(), random(), 0.8], rotation: spread(180) })),
  },
  'many textures': { count: 500, of: 'textures, on five sprites each', build: (count) => sprites(5 * count, count) },
  'large triangles': {
    count: 10,
    of: 'translucent layers over the picture',
    build: (count) =>
      withMesh(plane(), new Mesh({ positions: [-3000, -600, 0, 3000, -600, 0, 0, 3000, 0] }), count, () => ({
        color: [random(), random(), random(), 0.3],
      })),
  },
  'zoomed-out map': { count: 250_000, of: 'cells', build: zoomedOut },
  'isometric map': {
    count: 16_000,
    of: 'cells in view',
    build: (count) =>
      addMap(
        plane({ camera: new Camera2D({ zoom: Math.sqrt((1920 * 1080) / 256 / count) }) }),
        1000,
        texture(256, { disc: 32 }),
        { layout: isometricLayout(), cellSize: [32, 16] },
      ),
  },
  'textured mesh': {
    count: 20_000,
    of: 'triangles',
    build: (count) => withMesh(space(), sphere(count), 1, () => ({ texture: 'skin' })),
  },
  wireframe: {
    count: 20_000,
    of: 'triangles',
    options: { mode: 'wireframe' },
    build: (count) => withMesh(space(), sphere(count), 1),
  },
  '4 samples': {
    count: 20_000,
    of: 'triangles',
    options: { samples: 4 },
    build: (count) => withMesh(space(), sphere(count), 1),
  },
  '16 samples': {
    count: 20_000,
    of: 'triangles',
    options: { samples: 16 },
    build: (count) => withMesh(space(), sphere(count), 1),
  },
  'blended 3D': {
    count: 20_000,
    of: 'two-sided triangles',
    build: (count) => withMesh(space(), sphere(count), 1, () => ({ opacity: 0.5, doubleSided: true })),
  },
  skinning: { count: 20_000, of: 'triangles', build: skinned },
  'physically based': {
    count: 20_000,
    of: 'textured triangles',
    async build(count) {
      const { root, resources } = await loadScene(join(import.meta.dirname, '../../scenes/gltf/spheres.glb'));
      const [{ material }] = resources.meshes.get(root.walk().find((object) => object.mesh !== undefined)!.mesh!).parts;
      const mesh = new Mesh([{ geometry: sphere(count).parts[0].geometry, material }]);
      return withMesh(space(), mesh, 1, () => ({ shader: undefined, texture: 'skin' }));
    },
  },
  shadows: {
    count: 100,
    of: 'balls over a floor',
    build: (count) =>
      withMesh(space({ shadows: true }), sphere(500), count + 1, (i) =>
        i ? scattered(0.06) : { mesh: 'cube', position: [0, -0.9, 0], scale: [8, 0.1, 8] },
      ),
  },
  'many meshes': {
    count: 1000,
    of: 'different meshes, in two shaders',
    build(count) {
      const scene = space();
      for (let i = 0; i < count; i++) {
        scene.resources.meshes.set(`${i}`, sphere(64));
        scene.add({
          mesh: `${i}`,
          shader: i % 2 ? 'lambert' : 'unlit',
          color: [random(), random(), random()],
          ...scattered(0.03),
        });
      }
      return scene;
    },
  },
};
