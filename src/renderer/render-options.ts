import { checkPositive } from '../check.ts';
import { InputError } from '../errors.ts';
import type { Region } from '../math/bounds.ts';
import type { Vec2 } from '../math/vector.ts';
import { checkPictureSize } from '../scene/camera.ts';
import type { RenderMode, SampleCount, Scene } from '../scene/scene.ts';
import type { Frame } from './frame.ts';

export interface RendererOptions {
  /** The most threads to draw on, the calling one included. Default: one for each core. */
  readonly threads?: number;
  /** Bytes of meshes, textures and chunks to keep ready, besides those that the last frame used. Default: 32 MiB. */
  readonly cacheBytes?: number;
}

export interface RenderOptions {
  /** Seconds. Default: 0. */
  readonly time?: number;
  /** Replaces the camera's viewport, so a 2D camera shows more or less of the world. */
  readonly size?: Vec2;
  /** Gives the same view in more or fewer pixels. Default: 1. */
  readonly scale?: number;
  /** The part of the picture to draw. It equals that crop of the whole. */
  readonly region?: Region;
  /** Default: `normal`. */
  readonly mode?: RenderMode;
  /** Default: the scene's. */
  readonly samples?: SampleCount;
  /** Names of objects and groups to leave out. */
  readonly hideLayers?: readonly string[];
  /** False draws everything, which is slower and gives the same pixels. Default: true. */
  readonly culling?: boolean;
  /** A frame that is no longer needed. The result reuses its memory, and may be a view of the renderer's. */
  readonly into?: Frame | undefined;
  readonly signal?: AbortSignal;
}

/** The width and height of the whole picture, of which a `region` is a part. */
export function pictureSize(scene: Scene, { size = scene.camera.viewport, scale = 1 }: RenderOptions = {}): Vec2 {
  checkPositive('scale', scale);
  const [width, height] = checkPictureSize('size', size).map((side) => Math.max(1, Math.round(side * scale)));
  return checkPictureSize('scale', [width, height]);
}

/** The region, checked, or else the whole picture. */
export function regionOf([width, height]: Vec2, region: Region = [0, 0, width, height]): Region {
  const [x, y, across, down] = region;
  const inside = x >= 0 && y >= 0 && across > 0 && down > 0 && x + across <= width && y + down <= height;
  if (inside && region.every(Number.isInteger)) return region;
  throw new InputError({
    place: 'region',
    problem: `[${region.join(', ')}] is not within the ${width}×${height} picture`,
  });
}
