// From a camera to the projection that the pipeline uses, and from a region to the part of the world that it shows.
import { Frustum } from '../culling/frustum.ts';
import { areaAround, cornersOf, type Area, type Region } from '../math/bounds.ts';
import { mat3 } from '../math/matrix3.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { vector, type Vec2 } from '../math/vector.ts';
import { windowOf, type Projection } from '../pipeline/pass-setup.ts';
import type { Camera } from '../scene/camera.ts';

export interface Framing {
  /** What the camera takes as its viewport. */
  readonly viewport: Vec2;
  /** Pixels of the picture to each of the viewport's. */
  readonly scale: number;
  readonly size: Vec2;
  readonly samplesLog2: number;
}

/** P, with x and y in samples, y down, and depth from 1 at the near plane to 0 at the far one. */
function lensOf(camera: Camera, { viewport, scale, size, samplesLog2 }: Framing): Mat4 {
  const side = 1 << samplesLog2;
  if (camera.type === '2d')
    return mat4.fromColumns([scale * side, 0, 0], [0, -scale * side, 0], [0, 0, 0], [0, 0, 0.5]);
  const { near, far } = camera;
  const focal = (camera.projection(viewport)[5] * size[1] * side) / 2;
  const depthScale = (camera.type === 'perspective' ? near : 1) / (far - near);
  const [perDistance, constant] = camera.type === 'perspective' ? [-1, 0] : [0, 1];
  return [focal, 0, 0, 0, 0, -focal, 0, 0, 0, 0, depthScale, perDistance, 0, 0, far * depthScale, constant];
}

export function projectionOf(camera: Camera, framing: Framing): Projection {
  const { orientation, eye } = camera;
  return {
    kind: camera.type === '2d' ? 'flat' : camera.type,
    eye,
    toEye: [orientation[2], orientation[6], orientation[10]],
    toClip: mat4.multiply(lensOf(camera, framing), orientation),
    depthCurve: camera.type === 'perspective' ? (camera.far - camera.near) / camera.near : 0,
    size: framing.size,
    samplesLog2: framing.samplesLog2,
  };
}

export const wholePicture = ({ size }: Pick<Projection, 'size'>): Region => [0, 0, size[0], size[1]];

/** What a region shows, relative to the camera. The margin is in samples. */
export const frustumOf = (projection: Projection, region: Region, margin: number): Frustum =>
  Frustum.of(projection.toClip, windowOf(projection, region, margin), projection.kind !== 'flat');

/** In 2D, the part of a plane that a region shows. It is undefined where the plane is flattened to a line. */
export function areaShown(projection: Projection, region: Region, margin: number, toWorld: Mat4): Area | undefined {
  const fromSamples = mat3.invert(mat3.fromMat4(mat4.multiply(projection.toClip, toWorld)));
  return (
    fromSamples &&
    areaAround(
      cornersOf(windowOf(projection, region, margin)).map((corner) => mat3.transformPoint(fromSamples, corner)),
    )
  );
}

/** The same, of the world's own plane. */
export const worldShown = (projection: Projection, region: Region, margin: number): Area | undefined =>
  areaShown(projection, region, margin, mat4.translation(vector.scale(projection.eye, -1)));
