import { checkFinite, checkVector } from '../check.ts';
import { InputError } from '../errors.ts';
import { mat3, type Mat3 } from '../math/matrix3.ts';
import { blankMatrix, type Mat4 } from '../math/matrix4.ts';
import { atan2, cosDegrees, sinDegrees, toDegrees } from '../math/portable.ts';
import { axesFacing, axesOf, quaternion, type Axes, type Quaternion, type Rotation } from '../math/rotation.ts';
import { vector, type Vec2, type Vec3 } from '../math/vector.ts';

export interface TransformOptions {
  /** Default: the origin. */
  readonly position?: Vec2 | Vec3;
  /** Default: none. */
  readonly rotation?: Rotation;
  /** Default: 1. */
  readonly scale?: number | Vec2 | Vec3;
}

/** Who hears of a transform's changes. */
interface Owner {
  moved(x: number, y: number, z: number): void;
  boundsChanged(): void;
}

/** Offsets in a transform's one array, which keeps a million transforms small. */
const At = { right: 0, up: 3, forward: 6, position: 9, scale: 12, angle: 15 } as const;

/** Position, rotation and scale, relative to the parent. Vectors are values: assign a new one to change it. */
export class Transform {
  // The angle is NaN while the rotation was not given as one.
  readonly #values = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, NaN];
  readonly #owner: Owner | undefined;

  constructor({ position, rotation, scale }: TransformOptions = {}, owner?: Owner) {
    if (position !== undefined) this.position = position;
    if (rotation !== undefined) this.rotation = rotation;
    if (scale !== undefined) this.scale = scale;
    this.#owner = owner;
  }

  get position(): Vec3 {
    return this.#read(At.position);
  }
  set position(value: Vec2 | Vec3) {
    this.#write('position', At.position, value[0], value[1], value[2] ?? 0);
  }

  get scale(): Vec3 {
    return this.#read(At.scale);
  }
  set scale(value: number | Vec2 | Vec3) {
    if (typeof value === 'number') this.#write('scale', At.scale, value, value, value);
    else this.#write('scale', At.scale, value[0], value[1], value[2] ?? 1);
  }

  get rotation(): Quaternion {
    return quaternion.fromAxes([this.right, this.up, this.forward]);
  }
  set rotation(value: Rotation) {
    if (typeof value === 'number') this.angle = value;
    else this.#setAxes(axesOf(checkRotation(value)));
  }

  /** The rotation in 2D: degrees, counter-clockwise. */
  get angle(): number {
    const values = this.#values;
    return Number.isNaN(values[At.angle]) ? toDegrees(atan2(values[1], values[0])) : values[At.angle];
  }
  set angle(degrees: number) {
    const c = cosDegrees(checkFinite('rotation', degrees));
    const s = sinDegrees(degrees);
    this.#write('rotation', At.right, c, s, 0);
    this.#write('rotation', At.up, 0 - s, c, 0);
    this.#write('rotation', At.forward, 0, 0, 1);
    this.#values[At.angle] = degrees;
  }

  /** The local +x axis. Like `up` and `forward`, it has unit length and depends on the rotation alone. */
  get right(): Vec3 {
    return this.#read(At.right);
  }
  /** The local +y axis. */
  get up(): Vec3 {
    return this.#read(At.up);
  }
  /** The local +z axis. */
  get forward(): Vec3 {
    return this.#read(At.forward);
  }

  /** The modelling matrix, M = T·R·S. */
  get matrix(): Mat4 {
    return this.writeMatrix(blankMatrix());
  }
  /** The modelling matrix of the xy plane. */
  get matrix2D(): Mat3 {
    return mat3.fromMat4(this.matrix);
  }

  /** Moves by an offset in the parent's space. */
  translate(x: number, y: number, z = 0): void {
    const values = this.#values;
    this.#write(
      'position',
      At.position,
      values[At.position] + x,
      values[At.position + 1] + y,
      values[At.position + 2] + z,
    );
  }

  /** Turns further, about the parent's axes. */
  rotate(turn: Rotation): void {
    if (typeof turn === 'number' && this.#values[At.forward + 2] === 1) this.angle += turn;
    else this.rotation = quaternion.multiply(quaternion.from(turn), this.rotation);
  }

  /** Turns `forward` to a point in the parent's space. It also works straight up and down. */
  lookAt(target: Vec3, up?: Vec3): void {
    this.#setAxes(axesFacing(vector.subtract(checkVector('lookAt', target, 3), this.position), up));
  }

  /** @internal `matrix`, without allocating. */
  writeMatrix(out: number[]): Mat4 {
    const values = this.#values;
    for (let axis = 0; axis < 3; axis++) {
      const scale = values[At.scale + axis];
      out[4 * axis] = values[3 * axis] * scale;
      out[4 * axis + 1] = values[3 * axis + 1] * scale;
      out[4 * axis + 2] = values[3 * axis + 2] * scale;
      out[4 * axis + 3] = 0;
      out[12 + axis] = values[At.position + axis];
    }
    out[15] = 1;
    return out;
  }

  /** @internal `parent` · `matrix`, for an affine parent. It leaves the bottom row of `out` as it is. */
  writeProduct(parent: Mat4, out: number[]): void {
    const values = this.#values;
    for (let row = 0; row < 3; row++) {
      const x = parent[row];
      const y = parent[4 + row];
      const z = parent[8 + row];
      out[row] = (x * values[0] + y * values[1] + z * values[2]) * values[At.scale];
      out[4 + row] = (x * values[3] + y * values[4] + z * values[5]) * values[At.scale + 1];
      out[8 + row] = (x * values[6] + y * values[7] + z * values[8]) * values[At.scale + 2];
      out[12 + row] = x * values[9] + y * values[10] + z * values[11] + parent[12 + row];
    }
  }

  #setAxes(axes: Axes): void {
    axes.forEach(([x, y, z], axis) => this.#write('rotation', 3 * axis, x, y, z));
    this.#values[At.angle] = NaN;
  }

  #read(at: number): Vec3 {
    return [this.#values[at], this.#values[at + 1], this.#values[at + 2]];
  }

  #write(place: string, at: number, x: number, y: number, z: number): void {
    checkFinite(place, x);
    checkFinite(place, y);
    checkFinite(place, z);
    const values = this.#values;
    if (values[at] === x && values[at + 1] === y && values[at + 2] === z) return;
    values[at] = x;
    values[at + 1] = y;
    values[at + 2] = z;
    if (at === At.position) this.#owner?.moved(x, y, z);
    else this.#owner?.boundsChanged();
  }
}

function checkRotation(rotation: Exclude<Rotation, number>): Rotation {
  const direction = 'length' in rotation ? checkVector('rotation', rotation, 4) : 'axis' in rotation && rotation.axis;
  if (direction && vector.length(direction) === 0) {
    throw new InputError({ place: 'rotation', problem: `[${direction.join(', ')}] has no direction` });
  }
  return rotation;
}
