import { tanDegrees } from '../math/portable.ts';
import { quaternion } from '../math/rotation.ts';
import { vector, type Vec2, type Vec3 } from '../math/vector.ts';
import { Camera2D, OrthographicCamera, PerspectiveCamera, type Camera } from '../scene/camera.ts';
import type { ViewChange } from './protocol.ts';

/** A copy of the camera, panned and zoomed or orbited. The scene's own goes on as its logic wants. */
export const changedCamera = (camera: Camera, change: ViewChange, size: Vec2): Camera =>
  camera.type === '2d' ? panned(camera, change) : orbited(camera, change, size);

const along = (right: Vec3, up: Vec3, [x, y]: Vec2): Vec3 => vector.add(vector.scale(right, x), vector.scale(up, y));

function panned({ transform, eye, zoom, viewport }: Camera2D, change: ViewChange): Camera {
  const position = vector.add(eye, along(transform.right, transform.up, vector.scale(change.pan, 1 / zoom)));
  return new Camera2D({ viewport, position, rotation: transform.angle, zoom: zoom * change.zoom });
}

function orbited(camera: PerspectiveCamera | OrthographicCamera, change: ViewChange, size: Vec2): Camera {
  const { eye, viewMatrix: m, viewport } = camera;
  const [right, up, back] = [0, 1, 2].map((row): Vec3 => [m[row], m[row + 4], m[row + 8]]);
  // With no point to look at, the camera circles the depth of the world's origin.
  const depth = vector.dot(vector.subtract(eye, camera.lookAt ?? [0, 0, 0]), back);
  const distance = depth > Math.max(camera.near, 0) ? depth : camera.far / 10;

  const turn = quaternion.multiply(
    quaternion.from({ axis: camera.up, angle: change.yaw }),
    quaternion.from({ axis: right, angle: change.pitch }),
  );
  const [newRight, newUp, newBack] = [right, up, back].map((axis) => quaternion.rotate(turn, axis));
  const height = camera.type === 'perspective' ? 2 * distance * tanDegrees(camera.fov / 2) : camera.height;
  const shift = along(newRight, newUp, vector.scale(change.pan, height / size[1]));
  const lookAt = vector.add(vector.subtract(eye, vector.scale(back, distance)), shift);
  const reach = camera.type === 'perspective' ? distance / change.zoom : distance;
  const placed = { viewport, lookAt, up: newUp, position: vector.add(lookAt, vector.scale(newBack, reach)) };

  // The scene's planes may fit only its own view.
  const [near, far] = [Math.min(camera.near, reach / 50), camera.far + reach + vector.length(shift)];
  return camera.type === 'perspective'
    ? new PerspectiveCamera({ ...placed, near, far, fov: camera.fov })
    : new OrthographicCamera({ ...placed, near: Math.min(near, -far), far, height: height / change.zoom });
}
