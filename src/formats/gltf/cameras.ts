import { toDegrees } from '../../math/portable.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vector.ts';
import { OrthographicCamera, PerspectiveCamera, type Camera } from '../../scene/camera.ts';
import type { GameObject } from '../../scene/game-object.ts';
import { choose } from './choose.ts';
import type { GltfFile } from './gltf-file.ts';
import type { Item } from './schema.ts';

/** Stands in for a far plane at infinity, as a multiple of the near one. */
const ENDLESS = 1e9;
const DEFAULT_SIZE: Vec2 = [800, 600];

/**
 * One of the file's cameras, by index, by its name or by its node's. It rides on that node, one of `objects`.
 * With no `size`, the picture takes the camera's aspect.
 */
export function fileCamera(
  gltf: GltfFile,
  wanted: string | number,
  objects: ReadonlyMap<number, GameObject>,
  size?: Vec2,
): Camera {
  const mounts = [...objects].flatMap(([node, object]) => {
    const { camera } = gltf.get('nodes', node, []);
    return camera === undefined ? [] : [{ node, object, camera }];
  });
  const names = gltf.names('cameras').map((name, i) => name ?? mounts.find(({ camera }) => camera === i)?.object.name);
  const byNode = mounts.find(({ object }) => object.name === wanted);
  const index = byNode?.camera ?? choose(gltf.path, 'camera', wanted, names);
  const mount = byNode ?? mounts.find(({ camera }) => camera === index);
  if (!mount) throw gltf.error(['cameras', index], 'no node of the scene holds this camera');
  const definition = gltf.get('cameras', index, ['nodes', mount.node, 'camera']);
  return gltf.blame(['cameras', index], () => cameraOf(definition, mount.object, size));
}

function cameraOf(definition: Item<'cameras'>, parent: GameObject, size?: Vec2): Camera {
  // glTF's cameras look along −z.
  const mount = { parent, rotation: { yaw: 180 } };
  if (definition.type === 'perspective') {
    const { yfov, znear: near, zfar, aspectRatio } = definition.perspective;
    const viewport = size ?? sizeFor(aspectRatio);
    return new PerspectiveCamera({ ...mount, viewport, fov: toDegrees(yfov), near, far: zfar || near * ENDLESS });
  }
  const { xmag, ymag, znear: near, zfar: far } = definition.orthographic;
  const viewport = size ?? sizeFor(Math.abs(xmag / ymag));
  return new OrthographicCamera({ ...mount, viewport, height: 2 * Math.abs(ymag), near, far });
}

function sizeFor(aspect: number | null | undefined): Vec2 {
  const [, height] = DEFAULT_SIZE;
  return aspect ? [Math.round(height * clamp(aspect, 1 / 8, 8)), height] : DEFAULT_SIZE;
}
