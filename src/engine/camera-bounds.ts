import { checkVector } from '../check.ts';
import { InputError } from '../errors.ts';
import type { Area, Box } from '../math/bounds.ts';
import { clamp } from '../math/scalar.ts';
import type { Vec2, Vec3 } from '../math/vector.ts';
import type { Camera } from '../scene/camera.ts';

/** For a 2D camera, the area that its view stays within. For a 3D one, the box that it stays in. */
export type CameraBounds = Area | Box;

/** `z` is unbounded for an area. */
export function boundsToBox(bounds: CameraBounds): Box {
  const [min, max] =
    'min' in bounds ? [bounds.min, bounds.max] : [[bounds.left, bounds.bottom], [bounds.right, bounds.top]]; // prettier-ignore
  checkVector('bounds', max, checkVector('bounds', min).length);
  if (min.some((least, axis) => least > max[axis])) {
    const problem = `the corner [${min.join(', ')}] is beyond the corner [${max.join(', ')}]`;
    throw new InputError({ place: 'bounds', problem, fix: 'Give the lower values first; +y is up' });
  }
  return { min: [min[0], min[1], min[2] ?? -Infinity], max: [max[0], max[1], max[2] ?? Infinity] };
}

/** Moves the camera the least that brings it within the box. A view that is too large for the box is centred on it. */
export function confine(camera: Camera, { min, max }: Box, viewport: Vec2): void {
  const reach = viewReach(camera, viewport);
  const [x, y, z] = camera.transform.position.map((value, axis) => {
    const [least, most] = [min[axis] + reach[axis], max[axis] - reach[axis]];
    return least <= most ? clamp(value, least, most) : (least + most) / 2;
  });
  camera.transform.position = [x, y, z];
}

/** How far a 2D view extends from its centre along each axis of the world. */
function viewReach(camera: Camera, [width, height]: Vec2): Vec3 {
  if (camera.type !== '2d') return [0, 0, 0];
  const [c, s] = camera.transform.right.map((component) => Math.abs(component) / (2 * camera.zoom));
  return [c * width + s * height, s * width + c * height, 0];
}
