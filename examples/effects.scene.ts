// The three effects that come with ckrender: toon on the knot, dissolve on the crate, and water.
import { defineGame, Mesh, PerspectiveCamera, portable, Scene } from 'ckrender';
import { dissolve, toon, water } from 'ckrender/shader';

/** A level square of side 1, in cells small enough for waves to bend. */
function sheet(cells: number): Mesh {
  const stride = cells + 1;
  const corners = Array.from({ length: stride * stride }, (_, i) => [i % stride, Math.floor(i / stride)]);
  return new Mesh({
    positions: corners.flatMap(([x, z]) => [x / cells - 0.5, 0, z / cells - 0.5]),
    normals: corners.flatMap(() => [0, 1, 0]),
    indices: corners.flatMap(([x, z], i) =>
      x < cells && z < cells ? [i, i + stride, i + 1, i + 1, i + stride, i + stride + 1] : [],
    ),
  });
}

export default defineGame(async ({ load }) => {
  const scene = new Scene({
    background: '#d8f0ff',
    camera: new PerspectiveCamera({ position: [0, 2.4, 6], lookAt: [0, 0.9, 0], fov: 40 }),
    lights: [
      { type: 'ambient', intensity: 0.45 },
      { type: 'directional', direction: [0.5, -0.8, -0.6], intensity: 0.7 },
    ],
    goldens: [{ time: 1.1, samples: 4 }],
  });
  const { meshes, textures, shaders } = scene.resources;
  meshes.set('knot', await load.mesh('../assets/knot.obj')).set('sheet', sheet(128));
  textures.set('crate', await load.texture('../assets/crate.png'));
  shaders.set('toon', toon).set('dissolve', dissolve).set('water', water);

  scene.add({
    name: 'sea',
    mesh: 'sheet',
    shader: 'water',
    scale: [40, 1, 40],
    position: [0, 0, -14],
    uniforms: { wavelength: 3, swell: 0.14 },
  });
  const knot = scene.add({ name: 'knot', mesh: 'knot', shader: 'toon', position: [-1.2, 1.4, 0], scale: 1.1 });
  const crate = scene.add({
    name: 'crate',
    mesh: 'cube',
    texture: 'crate',
    shader: 'dissolve',
    doubleSided: true,
    position: [1.4, 0.6, 0.3],
    scale: 1.4,
  });

  knot.animations = [(time) => (knot.transform.rotation = { yaw: 25 * time - 20 })];
  crate.animations = [
    (time) => {
      crate.transform.rotation = { yaw: 30, roll: 6 * portable.sin(2 * time) };
      crate.uniforms = { amount: 0.5 - 0.5 * portable.cosDegrees(72 * time), grain: 4 };
    },
  ];
  return scene;
});
