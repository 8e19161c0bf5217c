import { checkPositive } from '../../check.ts';
import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { vector, type Vec2 } from '../../math/vector.ts';
import { Camera2D, checkPictureSize } from '../../scene/camera.ts';
import type { SampleCount } from '../../scene/scene.ts';
import type { Sampling } from './content.ts';
import { flipY, type Rect } from './geometry/rect.ts';
import type { TiledFraming, TiledOptions } from './options.ts';
import type { Grid } from './read/grid.ts';

/**
 * A pixel's centre on the line between two texels shows the left or upper one in Tiled, and the other here. So a scaled
 * map is moved by the least that the renderer can tell.
 */
const TIE_PIXELS = 1 / 256;

export interface Framing {
  readonly camera: Camera2D;
  readonly samples: SampleCount;
  /** Scales the map where the picture's two axes are scaled differently, which a camera cannot do. */
  readonly stretch: Vec2;
  readonly sampling: Sampling;
}

/** Shows a canvas with its top left in the picture's. A scaled size is rounded down, as tmxrasterizer's is. */
export function frame(canvas: Rect, grid: Grid, options: TiledOptions, file: string): Framing {
  const view = options.size ? centred(canvas, checkPictureSize('size', options.size)) : canvas;
  const [scaleX, scaleY] = scaleOf(view, grid.cellSize, options);
  const [width, height] = [view.width * scaleX, view.height * scaleY].map((side) => Math.max(1, Math.floor(side)));
  if (Math.max(width, height) > LIMITS.pictureSide) {
    const problem = `the picture would be ${width}×${height} pixels, and the limit is ${LIMITS.pictureSide} a side`;
    throw new InputError({ file, problem, fix: 'Shrink it with --scale or --fit' });
  }
  const shrunk = Math.min(scaleX, scaleY) < 1;
  const smoothing = options.smoothing ?? shrunk;
  const oneToOne = scaleX === 1 && scaleY === 1;
  const lean = oneToOne || smoothing ? 0 : TIE_PIXELS;
  const position = flipY([view.x + (width / 2 - lean) / scaleX, (view.y * scaleY + height / 2 - lean) / scaleX]);
  return {
    camera: new Camera2D({ viewport: [width, height], zoom: scaleX, position }),
    samples: smoothing && shrunk ? samplesFor(grid, [scaleX, scaleY]) : 1,
    stretch: [1, scaleY / scaleX],
    sampling: { smoothing, shrunk, oneToOne },
  };
}

/** Mipmaps average a tile. It takes samples to average the several tiles that share a pixel. */
function samplesFor({ cellSize, orientation }: Grid, scale: Vec2): SampleCount {
  const pixels = vector.multiply(cellSize, scale);
  const rectangular = orientation === 'orthogonal';
  if (rectangular && pixels.every((side) => Number.isInteger(side) || side >= 4)) return 1;
  return Math.min(...pixels) < 2 ? 16 : 4;
}

const centred = (canvas: Rect, [width, height]: Vec2): Rect => ({
  x: canvas.x + Math.floor((canvas.width - width) / 2),
  y: canvas.y + Math.floor((canvas.height - height) / 2),
  width,
  height,
});

function scaleOf({ width, height }: Rect, cellSize: Vec2, { fit, tileSize, scale = 1 }: TiledFraming): Vec2 {
  if (fit !== undefined) {
    const fitting = Math.min(1, checkPositive('fit', fit) / Math.max(width, height));
    return [fitting, fitting];
  }
  if (tileSize !== undefined) return [checkPositive('tileSize', tileSize) / cellSize[0], tileSize / cellSize[1]];
  return [checkPositive('scale', scale), scale];
}
