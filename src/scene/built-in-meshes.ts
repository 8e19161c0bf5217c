import { vector, type Vec2, type Vec3 } from '../math/vector.ts';
import { Mesh } from './mesh.ts';

const CORNER_UVS: readonly Vec2[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Unit squares, each `distance` along its normal and showing the whole texture upright from outside. */
function squares(distance: number, faces: readonly (readonly [normal: Vec3, up: Vec3])[]): Mesh {
  return new Mesh({
    positions: faces.flatMap(([normal, up]) => {
      const right = vector.cross(up, normal);
      return CORNER_UVS.flatMap(([u, v]) =>
        normal.map((n, i) => n * distance + right[i] * (u - 0.5) + up[i] * (v - 0.5)),
      );
    }),
    normals: faces.flatMap(([normal]) => CORNER_UVS.flatMap(() => normal)),
    uvs: faces.flatMap(() => CORNER_UVS.flat()),
    indices: faces.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner)),
  });
}

export const QUAD = squares(0, [
  [
    [0, 0, 1],
    [0, 1, 0],
  ],
]);

export const CUBE = squares(0.5, [
  [
    [0, 0, 1],
    [0, 1, 0],
  ],
  [
    [0, 0, -1],
    [0, 1, 0],
  ],
  [
    [1, 0, 0],
    [0, 1, 0],
  ],
  [
    [-1, 0, 0],
    [0, 1, 0],
  ],
  [
    [0, 1, 0],
    [0, 0, -1],
  ],
  [
    [0, -1, 0],
    [0, 0, 1],
  ],
]);
