import { acos, asin, atan2, cosDegrees, sin, sinDegrees, toDegrees } from './portable.ts';
import { clamp } from './scalar.ts';
import { vector, type Vec3 } from './vector.ts';

export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** Degrees. R = Ry(yaw)·Rx(pitch)·Rz(roll), so roll acts first. Positive pitch tips forward down. */
export interface EulerAngles {
  readonly yaw?: number;
  readonly pitch?: number;
  readonly roll?: number;
}

/** Degrees, counter-clockwise as seen from the tip of the axis. */
export interface AxisAngle {
  readonly axis: Vec3;
  readonly angle: number;
}

/** Any way to give a rotation. A number is degrees about +z: counter-clockwise in 2D. */
export type Rotation = number | EulerAngles | AxisAngle | Quaternion;

/** Where a rotation takes +x, +y and +z: the columns of its matrix. */
export type Axes = readonly [right: Vec3, up: Vec3, forward: Vec3];

function axesOfEuler({ yaw = 0, pitch = 0, roll = 0 }: EulerAngles): Axes {
  const [cy, cp, cr] = [yaw, pitch, roll].map(cosDegrees);
  const [sy, sp, sr] = [yaw, pitch, roll].map(sinDegrees);
  return [
    [cy * cr + sy * sp * sr, cp * sr, cy * sp * sr - sy * cr],
    [sy * sp * cr - cy * sr, cp * cr, sy * sr + cy * sp * cr],
    [sy * cp, 0 - sp, cy * cp],
  ];
}

/** Rodrigues' formula. */
function axesOfAxisAngle({ axis, angle }: AxisAngle): Axes {
  const [x, y, z] = vector.normalize(axis);
  const [c, s] = [cosDegrees(angle), sinDegrees(angle)];
  const t = 1 - c;
  return [
    [t * x * x + c, t * x * y + s * z, t * x * z - s * y],
    [t * x * y - s * z, t * y * y + c, t * y * z + s * x],
    [t * x * z + s * y, t * y * z - s * x, t * z * z + c],
  ];
}

function axesOfQuaternion([x, y, z, w]: Quaternion): Axes {
  const k = 2 / (x * x + y * y + z * z + w * w);
  return [
    [1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)],
    [k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)],
    [k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)],
  ];
}

/** Angles do not pass through a quaternion on the way, which keeps quarter turns exact. */
export function axesOf(rotation: Rotation): Axes {
  if (typeof rotation === 'number') return axesOfEuler({ roll: rotation });
  if ('length' in rotation) return axesOfQuaternion(rotation);
  return 'axis' in rotation ? axesOfAxisAngle(rotation) : axesOfEuler(rotation);
}

/** The axes that face along `direction`. Looking straight down `up`, the top of the view is towards −z. */
export function axesFacing(direction: Vec3, up: Vec3 = [0, 1, 0]): Axes {
  // Scaling first keeps the length of a very long or very short direction from overflowing.
  const longest = Math.max(...direction.map(Math.abs));
  const forward: Vec3 =
    longest > 0 && longest < Infinity
      ? vector.normalize<Vec3>([direction[0] / longest, direction[1] / longest, direction[2] / longest])
      : [0, 0, 1];
  const candidates: Vec3[] = [vector.normalize(up), [0, 0, forward[1] > 0 ? 1 : -1], [0, 1, 0]];
  const sideways = candidates.map((top) => vector.cross(top, forward)).find((side) => vector.length(side) > 1e-9)!;
  const right = vector.normalize(sideways);
  return [right, vector.cross(forward, right), forward];
}

function fromAxes([[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: Axes): Quaternion {
  // Each row is the quaternion times four of its own components. The largest is the best conditioned.
  const rows: Quaternion[] = [
    [1 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
    [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
    [xz + zx, yz + zy, 1 - xx - yy + zz, xy - yx],
    [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
  ];
  const best = rows.reduce((most, row, i) => (row[i] > rows[most][most] ? i : most), 3);
  return vector.normalize(rows[best]);
}

export const quaternion = {
  identity: [0, 0, 0, 1] as Quaternion,
  fromAxes,
  from: (rotation: Rotation): Quaternion => fromAxes(axesOf(rotation)),
  invert: ([x, y, z, w]: Quaternion): Quaternion => [-x, -y, -z, w],

  /** a·b, in which b acts first. */
  multiply: ([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion): Quaternion => [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ],

  rotate(q: Quaternion, [x, y, z]: Vec3): Vec3 {
    const [right, up, forward] = axesOfQuaternion(q);
    return vector.add(vector.add(vector.scale(right, x), vector.scale(up, y)), vector.scale(forward, z));
  },

  /** Turns from `a` to `b` at a steady rate, the short way round. */
  slerp(a: Quaternion, b: Quaternion, share: number): Quaternion {
    const cosine = vector.dot(a, b);
    const near = cosine < 0 ? vector.scale(b, -1) : b;
    if (Math.abs(cosine) > 0.999999) return vector.normalize(vector.lerp(a, near, share));
    const arc = acos(Math.abs(cosine));
    return vector.normalize(vector.add(vector.scale(a, sin((1 - share) * arc)), vector.scale(near, sin(share * arc))));
  },

  /** At a pitch of ±90° yaw and roll share an axis, and all of the turn is given as yaw. */
  toEuler(q: Quaternion): Required<EulerAngles> {
    const [right, up, forward] = axesOfQuaternion(q);
    const locked = Math.abs(forward[1]) > 1 - 1e-12;
    return {
      yaw: toDegrees(locked ? atan2(-right[2], right[0]) : atan2(forward[0], forward[2])),
      pitch: toDegrees(asin(clamp(-forward[1], -1, 1))),
      roll: locked ? 0 : toDegrees(atan2(right[1], up[1])),
    };
  },
};
