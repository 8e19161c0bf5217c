import { mat4 } from '../../math/matrix4.ts';
import type { Vec2, Vec3 } from '../../math/vector.ts';
import type { Animation } from '../../scene/animation.ts';
import { Camera2D, OrthographicCamera, PerspectiveCamera, type Camera } from '../../scene/camera.ts';
import { Animator, numberList, scalar } from './keyframes.ts';
import type { Locator } from './locator.ts';
import type { NameIndex } from './names.ts';
import type { CameraData } from './schema.ts';

type Data3D = Extract<CameraData, { type: 'perspective' | 'orthographic' }>;

const is3D = (data: CameraData): data is Data3D => data.type === 'perspective' || data.type === 'orthographic';

/** The camera as it starts, before there are objects for it to name. */
export function buildCamera(data: CameraData, viewport: Vec2 | undefined): Camera {
  if (!is3D(data)) return new Camera2D({ ...data, viewport });
  const lens = {
    ...data,
    viewport,
    parent: undefined,
    lookAt: typeof data.lookAt === 'string' ? undefined : data.lookAt,
  };
  return data.type === 'perspective' ? new PerspectiveCamera(lens) : new OrthographicCamera(lens);
}

/** Ties the camera to the objects that it names, and returns its animations. They must play after the objects'. */
export function connectCamera(camera: Camera, data: CameraData, names: NameIndex, locator: Locator): Animation[] {
  const animator = new Animator(locator, ['camera'], data.animate ?? {});
  animator.playTransform(data.animate ?? {}, camera.transform);
  if (camera.type === '2d') {
    if (!is3D(data)) animator.play('zoom', data.animate?.zoom, scalar, (zoom) => (camera.zoom = zoom));
    return animator.animations;
  }

  const { parent, lookAt, rotation, animate: tracks } = data as Data3D;
  if ((lookAt || tracks?.lookAt) && (rotation !== undefined || tracks?.rotation)) {
    throw locator.error(['camera', 'lookAt'], 'it replaces "rotation"', 'Keep one of them');
  }
  if (parent !== undefined) camera.parent = locator.at(['camera', 'parent'], () => names.get(parent));
  animator.play('lookAt', tracks?.lookAt, numberList<Vec3>, (target) => (camera.lookAt = target));
  animator.play('up', tracks?.up, numberList<Vec3>, (up) => (camera.up = up));
  if (camera.type === 'perspective' && data.type === 'perspective') {
    animator.play('fov', data.animate?.fov, scalar, (fov) => (camera.fov = fov));
  } else if (camera.type === 'orthographic' && data.type === 'orthographic') {
    animator.play('height', data.animate?.height, scalar, (height) => (camera.height = height));
  }
  if (typeof lookAt !== 'string') return animator.animations;
  const target = locator.at(['camera', 'lookAt'], () => names.get(lookAt));
  return [...animator.animations, () => (camera.lookAt = mat4.transformPoint(target.worldMatrix, [0, 0, 0]))];
}
