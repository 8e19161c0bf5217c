// The blocky figure that wears figure.png.
import { vector, type Vec2, type Vec3 } from '../../src/math/vector.ts';
import { CUBE } from '../../src/scene/built-in-meshes.ts';
import { keyframes } from './scene-text.ts';

const SKIN_SIDE = 64;
/** In texels. A sample on the very edge of a face could otherwise read the panel beside it. */
const INSET = 0.064;
const UNITS_PER_TEXEL = 10;
const { geometry: cube } = CUBE.parts[0];

const along = (start: number, length: number, share: number): number =>
  (start + INSET + share * (length - 2 * INSET)) / SKIN_SIDE;

/** The cube's corners, with UVs in a box of `size` texels that is unfolded from `corner`. */
function unfoldedCube([left, top]: Vec2, [width, height, depth]: Vec3): { position: Vec3; uv: Vec2 }[] {
  // In the order of the cube's faces: +z, −z, +x, −x, +y, −y.
  const panels = [
    [depth, depth, width, height],
    [2 * depth + width, depth, width, height],
    [depth + width, depth, depth, height],
    [0, depth, depth, height],
    [depth, 0, width, depth],
    [depth + width, 0, width, depth],
  ];
  return Array.from({ length: cube.vertexCount }, (_, i) => {
    const [x, y, across, down] = panels[i >> 2];
    const [u, v] = cube.uvs!.subarray(2 * i);
    const [px, py, pz] = cube.positions.subarray(3 * i);
    const uv = [along(left + x, across, u), 1 - along(top + y, down, 1 - v)];
    return { position: [px, py, pz], uv: [+uv[0].toFixed(4), +uv[1].toFixed(4)] };
  });
}

/** An OBJ file of the head, as a unit cube. */
export function head(): string {
  const vertices = unfoldedCube([0, 0], [8, 8, 8]).map(
    ({ position, uv }) => `v ${position.join(' ')}\nvt ${uv.join(' ')}\n`,
  );
  return vertices.map((lines, i) => (i % 4 === 3 ? `${lines}f -4/-4 -3/-3 -2/-2 -1/-1\n` : lines)).join('');
}

/** Sizes and centres are in texels. */
const PARTS: { bone: string; corner: Vec2; size: Vec3; centre: Vec3 }[] = [
  { bone: 'neck', corner: [0, 0], size: [8, 8, 8], centre: [0, 28, 0] },
  { bone: 'spine', corner: [16, 16], size: [8, 12, 4], centre: [0, 18, 0] },
  { bone: 'left arm', corner: [40, 16], size: [4, 12, 4], centre: [6, 18, 0] },
  { bone: 'right arm', corner: [40, 16], size: [4, 12, 4], centre: [-6, 18, 0] },
  { bone: 'left leg', corner: [0, 16], size: [4, 12, 4], centre: [2, 6, 0] },
  { bone: 'right leg', corner: [0, 16], size: [4, 12, 4], centre: [-2, 6, 0] },
];

function swing(axis: 'yaw' | 'pitch', degrees: number, period: number) {
  const turns = keyframes(
    period / 2,
    [degrees, -degrees, degrees].map((angle) => ({ [axis]: angle })),
  );
  return { loop: true, interpolation: 'smooth', rotation: turns };
}

export function walkingFigure() {
  const joints = ['root', 'pelvis', ...PARTS.map(({ bone }) => bone)];
  const vertices = PARTS.flatMap(({ bone, corner, size, centre }) =>
    unfoldedCube(corner, size).map(({ position, uv }) => ({
      position: vector.scale(vector.add(vector.multiply(position, size), centre), UNITS_PER_TEXEL),
      uv,
      joint: joints.indexOf(bone),
    })),
  );
  const limb = (name: string, x: number, y: number, degrees: number) => ({
    name,
    position: [x, y, 0],
    animate: swing('pitch', degrees, 0.7),
  });
  const neck = { name: 'neck', position: [0, 40, 0], animate: swing('yaw', -15, 5) };
  const spine = {
    name: 'spine',
    position: [0, 70, 0],
    children: [neck, limb('left arm', 60, 25, 30), limb('right arm', -60, 25, -30)],
  };
  const pelvis = {
    name: 'pelvis',
    position: [0, 130, 0],
    children: [spine, limb('left leg', 20, -10, -30), limb('right leg', -20, -10, 30)],
  };
  return {
    $schema: '../../scene.schema.json',
    grid: true,
    gizmo: true,
    goldens: [{}, { name: 'mid-stride', time: 2.42 }, { name: 'wireframe', mode: 'wireframe' }],
    textures: { figure: '../../assets/figure.png' },
    camera: { type: 'perspective', position: [-250, 400, 500], lookAt: [0, 150, 0], near: 5.5 },
    objects: [
      {
        name: 'player',
        mesh: 'figure',
        texture: 'figure',
        skin: { joints },
        children: [{ name: 'root', children: [pelvis] }],
      },
    ],
    meshes: {
      figure: {
        positions: vertices.map(({ position }) => position),
        uvs: vertices.map(({ uv }) => uv),
        joints: vertices.map(({ joint }) => [joint]),
        indices: PARTS.flatMap((_, part) => [...cube.indices].map((index) => part * cube.vertexCount + index)),
      },
    },
  };
}
