// Does the peers' culling and sorting for them, before any clock starts. We do ours in every frame.
import { mat4, vector, type GameObject, type Geometry, type Mat4, type Region, type Scene, type Vec3 } from 'ckrender';
import { ART, FRAMES, HEIGHT, TILE, WIDTH } from './workloads.ts';

/** An object, or one cell of a map. */
export interface Piece {
  readonly geometry: Geometry;
  readonly toWorld: Mat4;
  /** The texels that it shows, if it has a texture. */
  readonly region?: Region;
  readonly blended: boolean;
}

/** One frame: what is in view, in the best order to draw it. */
export interface Shot {
  readonly toClip: Mat4;
  readonly pieces: readonly Piece[];
}

/** Cells from the camera's start beyond which no frame sees. */
const MAP_REACH = 60;

function* piecesOf(object: GameObject, { resources, camera }: Scene, isGround: boolean): Generator<Piece> {
  const { geometry } = resources.meshes.get(object.mesh ?? 'quad').parts[0];
  const image = resources.textures.has(ART) ? resources.textures.get(ART).image : undefined;
  if (!object.tilemap) {
    const region = image && ([0, 0, image.width, image.height] as const);
    return yield { geometry, toWorld: object.worldMatrix, region, blended: camera.type === '2d' };
  }
  const across = image!.width / TILE;
  const [middleColumn, middleRow] = [Math.round(camera.eye[0] / TILE), Math.round(-camera.eye[1] / TILE)];
  for (let row = middleRow - MAP_REACH; row <= middleRow + MAP_REACH; row++) {
    for (let column = middleColumn - MAP_REACH; column <= middleColumn + MAP_REACH; column++) {
      const tile = object.tilemap.get(column, row) - 1;
      if (tile < 0) continue;
      const centre = mat4.translation([(column + 0.5) * TILE, -(row + 0.5) * TILE, 0]);
      const region = [(tile % across) * TILE, Math.floor(tile / across) * TILE, TILE, TILE] as const;
      yield { geometry, toWorld: mat4.multiply(centre, mat4.scaling([TILE, TILE, 1])), region, blended: !isGround };
    }
  }
}

/** Whether a piece's box reaches the inner side of all six planes, −w < x, y, z < w. */
function inView({ geometry: { bounds }, toWorld }: Piece, toClip: Mat4): boolean {
  const m = mat4.multiply(toClip, toWorld);
  const reaches = (axis: number, sign: number): boolean => {
    const plane = (i: number): number => m[4 * i + 3] + sign * m[4 * i + axis];
    const farthest = (i: number): number => plane(i) * (plane(i) > 0 ? bounds.max : bounds.min)[i];
    return farthest(0) + farthest(1) + farthest(2) + plane(3) > 0;
  };
  return [0, 1, 2].every((axis) => reaches(axis, 1) && reaches(axis, -1));
}

function nearestFirst(pieces: readonly Piece[], eye: Vec3): Piece[] {
  return pieces
    .map((piece) => ({ piece, distance: vector.distance(mat4.column(piece.toWorld, 3), eye) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ piece }) => piece);
}

export function shotsOf(scene: Scene): Shot[] {
  const { camera } = scene;
  const everything = scene.root.children.flatMap((object, layer) => [...piecesOf(object, scene, layer === 0)]);
  const projection = camera.type === '2d' ? mat4.scaling([2 / WIDTH, 2 / HEIGHT, 1]) : camera.projectionMatrix;
  return Array.from({ length: FRAMES }, (_, frame) => {
    scene.animate(frame);
    const toClip = mat4.multiply(projection, camera.viewMatrix);
    const seen = everything.filter((piece) => inView(piece, toClip));
    return { toClip, pieces: camera.type === '2d' ? seen : nearestFirst(seen, camera.eye) };
  });
}
