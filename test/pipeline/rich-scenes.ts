// Scenes with some of everything, in view and out of it, for tests that compare one way of drawing with another.
import { Camera2D, GameObject, mat4, Scene } from '../../src/index.ts';
import {
  addMesh,
  addTexture,
  ANY_ALPHA,
  FILTERS,
  globe,
  orbitCamera,
  pose3D,
  randomMap,
  soup,
  speckles,
  WRAPS,
} from './props.ts';

function commonOptions(dice) {
  const background = dice.pick([dice.color(), dice.color(), 'transparent']);
  return { viewport: [dice.whole(260, 330), dice.whole(100, 150)], background, samples: dice.pick([1, 1, 4, 16]) };
}

/** Few distinct looks, since each compiles its own kernels. */
function looksOf(dice, scene, size) {
  const textures = FILTERS.map((filter, i) =>
    addTexture(scene, speckles(dice, [20, 13], dice.pick([[255], ANY_ALPHA])), { filter, wrap: WRAPS[i] }),
  );
  const mesh = (topology) => addMesh(scene, { topology, ...soup(dice, 6, () => dice.point(size)) });
  return [
    ...textures.map((texture) => ({ mesh: 'quad', texture })),
    { mesh: 'quad', texture: textures[1], region: [3, 2, 9, 8], opacity: 0.6 },
    { mesh: 'quad', color: dice.color(0.5), blend: 'add' },
    { mesh: mesh('triangles'), texture: textures[2], doubleSided: true },
    { mesh: mesh('lines'), thickness: dice.pick([1, 9]) },
    { mesh: mesh('points'), thickness: dice.pick([1, 15]) },
  ];
}

/** The mesh's own bounds say nothing of where its bone and its morph target take it. */
function addPuppet(dice, scene, size, pose) {
  const mesh = addMesh(scene, {
    ...soup(dice, 3, () => dice.point([size, size, 0])),
    joints: Array(12).fill(0),
    weights: dice.list(3, () => [1, 0, 0, 0]).flat(),
    morphTargets: [{ positions: Float32Array.from(dice.point(Array(9).fill(3 * size))) }],
  });
  const skin = { joints: [scene.add(pose)], inverseBindMatrices: [mat4.identity] };
  scene.add({ mesh, skin, morphWeights: [0.7], doubleSided: true, position: [900, 0] });
}

/** `spawn` makes one more object. `groups` has the scene's root, a large group and small ones. */
function populate(dice, scene, spawn, groupOptions) {
  const groups = [scene.root];
  for (const count of [150, 70, 5, 1]) {
    groups.push(dice.pick(groups).add(new GameObject({ ...groupOptions(), children: dice.list(count, spawn) })));
  }
  for (let i = 0; i < 70; i++) scene.add(spawn());
  return { scene, groups, spawn };
}

export function rich2D(dice) {
  const camera = new Camera2D({
    position: dice.point([60, 60]),
    rotation: dice.pick([0, dice.between(-180, 180)]),
    zoom: dice.pick([1, dice.magnitude(0.5, 2)]),
  });
  const scene = new Scene({ ...commonOptions(dice), camera, grid: dice.chance(0.3) ? {} : undefined });
  const looks = looksOf(dice, scene, [1, 1]);
  const spawn = () =>
    new GameObject({
      ...dice.pick(looks),
      position: dice.point([350, 250]),
      rotation: dice.between(0, 360),
      scale: dice.point([50, 50]),
    });
  scene.add({ tilemap: randomMap(dice, scene, { side: 70 }), parallax: dice.pick([undefined, [0.5, 0.25]]) });
  scene.add({
    tilemap: randomMap(dice, scene),
    position: dice.point([99, 50]),
    rotation: 20,
    scale: [1.5, -1],
    opacity: 0.7,
  });
  addPuppet(dice, scene, 30, { position: dice.point([99, 50]) });
  return populate(dice, scene, spawn, () => ({
    position: dice.point([80, 80]),
    rotation: dice.between(0, 360),
    scale: [dice.between(0.5, 1.5), dice.pick([1, -1])],
    parallax: dice.pick([undefined, undefined, dice.point([2, 2])]),
  }));
}

export function rich3D(dice) {
  const lights = [
    { type: 'ambient', intensity: 0.3 },
    { type: 'directional', direction: dice.point([1, 1, 1]), intensity: 0.6, shadows: dice.seed % 4 === 2 },
    { type: 'point', position: dice.point([3, 3, 3]), range: 9 },
  ];
  const scene = new Scene({
    ...commonOptions(dice),
    camera: orbitCamera(dice),
    lights,
    grid: { spacing: 2 },
    gizmo: dice.chance(),
  });
  const leaves = addTexture(scene, speckles(dice, [4, 4], [0, 255]));
  const looks = [
    ...looksOf(dice, scene, [0.5, 0.5, 0.5]),
    { mesh: 'cube', shader: 'lambert', color: dice.color() },
    { mesh: addMesh(scene, globe(12, 8)), shader: 'lambert' },
    { mesh: 'cube', texture: leaves, alphaMode: 'cutout' },
  ];
  const spawn = () => new GameObject({ ...dice.pick(looks), ...pose3D(dice, 9), scale: dice.point([1.5, 1.5, 1.5]) });
  scene.add({ mesh: 'cube', shader: 'lambert', scale: 2 });
  scene.add({ mesh: 'quad', shader: 'lambert', position: [0, -8, 0], rotation: { pitch: -90 }, scale: 200 });
  scene.add({ tilemap: randomMap(dice, scene), ...pose3D(dice, 4), scale: 0.05 });
  addPuppet(dice, scene, 0.5, pose3D(dice));
  return populate(dice, scene, spawn, () => ({
    ...pose3D(dice),
    scale: [dice.between(0.5, 1.5), 1, dice.pick([1, -1])],
  }));
}

export const RICH_SCENES = [
  ['2D', rich2D],
  ['3D', rich3D],
];
