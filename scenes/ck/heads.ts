// What chapters 12 to 16 share: a crowd of heads, and the planes that they are tested against.
import {
  createRandom,
  mat4,
  PerspectiveCamera,
  Scene,
  vector,
  type GameContext,
  type GameObject,
  type Mat4,
  type Vec3,
  type Vec4,
} from 'ckrender';

interface Crowd {
  readonly count: number;
  /** How far from the origin a head may be, along each axis. */
  readonly reach: Vec3;
  readonly size?: number;
}

/** Heads at seeded places, seen from z = 400. */
export async function scatterHeads({ load }: GameContext, { count, reach, size = 100 }: Crowd) {
  const camera = new PerspectiveCamera({ position: [0, 0, 400], rotation: { yaw: 180 }, near: 5.5 });
  const scene = new Scene({ camera, gizmo: true });
  scene.resources.meshes.set('head', await load.mesh('../../assets/head.obj'));
  scene.resources.textures.set('figure', await load.texture('../../assets/figure.png'));
  const random = createRandom(0);
  const within = (most: number): number => most * (2 * random() - 1);
  const heads = Array.from({ length: count }, () =>
    scene.add({
      mesh: 'head',
      texture: 'figure',
      position: [within(reach[0]), within(reach[1]), within(reach[2])],
      rotation: { yaw: within(60), pitch: within(40), roll: within(40) },
      scale: size,
    }),
  );
  return { scene, camera, heads };
}

/** The frustum's six planes in the head's own space, from the rows of P·V·M. Their normals point out. */
function frustumPlanes(camera: PerspectiveCamera, head: GameObject): Vec4[] {
  const m: Mat4 = [camera.projectionMatrix, camera.viewMatrix, head.worldMatrix].reduce((a, b) => mat4.multiply(a, b));
  const row = (i: number): Vec4 => [m[i], m[4 + i], m[8 + i], m[12 + i]];
  return [0, 1, 2].flatMap((axis) =>
    [1, -1].map((side) => {
      const plane = vector.subtract(vector.scale(row(axis), side), row(3));
      return vector.scale(plane, 1 / vector.length(plane.slice(0, 3)));
    }),
  );
}

/** Calls `judge` for each head at each frame, while the camera turns slowly. */
export async function cullingScene(
  context: GameContext,
  judge: (head: GameObject, planes: Vec4[]) => void,
): Promise<Scene> {
  const { scene, camera, heads } = await scatterHeads(context, { count: 501, reach: [1500, 1500, 1500] });
  scene.root.animations = [
    (time) => {
      camera.transform.rotation = { yaw: 180 + 10 * time };
      for (const head of heads) judge(head, frustumPlanes(camera, head));
    },
  ];
  return scene;
}
