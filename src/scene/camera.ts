import { checkInteger, checkPositive, checkRange, checkVector } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { mat3, type Mat3 } from '../math/matrix3.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { axesFacing, type Axes, type Rotation } from '../math/rotation.ts';
import { vector, type Vec2, type Vec3 } from '../math/vector.ts';
import type { GameObject } from './game-object.ts';
import { Transform } from './transform.ts';

export type Camera = Camera2D | PerspectiveCamera | OrthographicCamera;

export interface CameraOptions {
  /** Width and height in pixels. Default: 800×600. */
  readonly viewport?: Vec2;
  readonly position?: Vec2 | Vec3;
  readonly rotation?: Rotation;
}

export function checkPictureSize(place: string, size: Vec2): Vec2 {
  for (const side of checkVector(place, size, 2)) checkInteger(place, side, 1, LIMITS.pictureSide);
  return size;
}

abstract class BaseCamera {
  /** Its scale is not used. */
  readonly transform: Transform;
  #viewport: Vec2 = [800, 600];

  constructor({ viewport, position, rotation }: CameraOptions) {
    this.transform = new Transform({ position, rotation });
    if (viewport) this.viewport = viewport;
  }

  /** Width and height in pixels. */
  get viewport(): Vec2 {
    return this.#viewport;
  }
  set viewport(size: Vec2) {
    this.#viewport = checkPictureSize('viewport', size);
  }

  /** Where the camera is in the world. */
  abstract get eye(): Vec3;

  /** @internal The view matrix of a camera at the origin. Kept apart from `eye`, so that far scenes stay exact. */
  abstract get orientation(): Mat4;

  /** V, the inverse of the camera's transform: v_view = V·M·v_local. */
  get viewMatrix(): Mat4 {
    return mat4.multiply(this.orientation, mat4.translation(vector.scale(this.eye, -1)));
  }
}

export interface Camera2DOptions extends CameraOptions {
  /** Pixels to a unit. Default: 1. */
  readonly zoom?: number;
}

/** Its position is the point at the viewport's centre. View space is in pixels from there, with +y up. */
export class Camera2D extends BaseCamera {
  readonly type = '2d';
  #zoom = 1;

  constructor(options: Camera2DOptions = {}) {
    super(options);
    this.zoom = options.zoom ?? 1;
  }

  get zoom(): number {
    return this.#zoom;
  }
  set zoom(value: number) {
    this.#zoom = checkPositive('zoom', value);
  }

  get eye(): Vec3 {
    const [x, y] = this.transform.position;
    return [x, y, 0];
  }

  /** @internal */
  get orientation(): Mat4 {
    const [c, s] = vector.scale(this.transform.right, this.#zoom);
    return mat4.fromColumns([c, 0 - s, 0], [s, c, 0], [0, 0, 1], [0, 0, 0]);
  }

  get viewMatrix2D(): Mat3 {
    return mat3.fromMat4(this.viewMatrix);
  }
}

export interface Camera3DOptions extends CameraOptions {
  readonly lookAt?: Vec3;
  readonly up?: Vec3;
  /** Default: 0.1. */
  readonly near?: number;
  /** Default: 5000. */
  readonly far?: number;
  readonly parent?: GameObject;
}

/** Looks along its own forward axis, +z. View space has +x right and +y up, and looks down −z. */
abstract class Camera3D extends BaseCamera {
  /** An object that carries the camera, whose transform is then relative to it. */
  parent: GameObject | undefined;
  #lookAt: Vec3 | undefined;
  #up: Vec3 = [0, 1, 0];
  #depthRange: Vec2 = [0.1, 5000];

  constructor(options: Camera3DOptions) {
    super(options);
    this.parent = options.parent;
    this.lookAt = options.lookAt;
    this.up = options.up ?? this.#up;
    this.#depthRange = [options.near ?? this.near, options.far ?? this.far];
  }

  /** A point in the world that the camera keeps facing, whatever its rotation. */
  get lookAt(): Vec3 | undefined {
    return this.#lookAt;
  }
  set lookAt(target: Vec3 | undefined) {
    this.#lookAt = target && checkVector('lookAt', target, 3);
  }

  /** Which way is up while `lookAt` is set. */
  get up(): Vec3 {
    return this.#up;
  }
  set up(direction: Vec3) {
    this.#up = checkVector('up', direction, 3);
  }

  get near(): number {
    return this.#depthRange[0];
  }
  get far(): number {
    return this.#depthRange[1];
  }

  /** Sets the distances, along the view, between which things are drawn. */
  setDepthRange(near: number, far: number): void {
    checkVector('near', [near]);
    if (checkVector('far', [far])[0] <= near) {
      const problem = `${far} is not beyond the near plane at ${near}`;
      throw new InputError({ place: 'far', problem, fix: 'Raise "far" or lower "near"' });
    }
    this.#depthRange = [near, far];
  }

  get eye(): Vec3 {
    const { position } = this.transform;
    return this.parent ? mat4.transformPoint(this.parent.worldMatrix, position) : position;
  }

  /** @internal */
  get orientation(): Mat4 {
    const [right, up, forward] = this.#worldAxes();
    const row = (i: number): Vec3 => [0 - right[i], up[i], 0 - forward[i]];
    return mat4.fromColumns(row(0), row(1), row(2), [0, 0, 0]);
  }

  /** P, in OpenGL's form, for the viewport's aspect. */
  get projectionMatrix(): Mat4 {
    return this.projection(this.viewport);
  }

  /** @internal */
  abstract projection(viewport: Vec2): Mat4;

  #worldAxes(): Axes {
    if (this.#lookAt) return axesFacing(vector.subtract(this.#lookAt, this.eye), this.#up);
    const { right, up, forward } = this.transform;
    if (!this.parent) return [right, up, forward];
    const { worldMatrix } = this.parent;
    return axesFacing(mat4.transformDirection(worldMatrix, forward), mat4.transformDirection(worldMatrix, up));
  }
}

export interface PerspectiveCameraOptions extends Camera3DOptions {
  /** The full vertical field of view in degrees. Default: 60. */
  readonly fov?: number;
}

export class PerspectiveCamera extends Camera3D {
  readonly type = 'perspective';
  #fov = 60;

  constructor(options: PerspectiveCameraOptions = {}) {
    super(options);
    this.fov = options.fov ?? 60;
    this.setDepthRange(this.near, this.far);
  }

  get fov(): number {
    return this.#fov;
  }
  set fov(degrees: number) {
    this.#fov = checkRange('fov', degrees, 0.001, 179.999);
  }

  override setDepthRange(near: number, far: number): void {
    super.setDepthRange(checkPositive('near', near), far);
  }

  /** @internal */
  projection([width, height]: Vec2): Mat4 {
    return mat4.perspective(this.#fov, width / height, this.near, this.far);
  }
}

export interface OrthographicCameraOptions extends Camera3DOptions {
  /** World units from the bottom of the view to the top. Default: one for each pixel. */
  readonly height?: number;
}

export class OrthographicCamera extends Camera3D {
  readonly type = 'orthographic';
  #height: number | undefined;

  constructor(options: OrthographicCameraOptions = {}) {
    super(options);
    if (options.height !== undefined) this.height = options.height;
    this.setDepthRange(this.near, this.far);
  }

  get height(): number {
    return this.#height ?? this.viewport[1];
  }
  set height(units: number) {
    this.#height = checkPositive('height', units);
  }

  /** @internal */
  projection([width, height]: Vec2): Mat4 {
    return mat4.orthographic(this.#height ?? height, width / height, this.near, this.far);
  }
}
