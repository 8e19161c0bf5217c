import { checkPositive, checkRange, checkVector } from '../check.ts';
import type { Area } from '../math/bounds.ts';
import type { Vec2 } from '../math/vector.ts';
import { grow, type Chunk, type ChunkContent } from './streaming.ts';

export interface ChunkGridOptions {
  /** A chunk's width and height in world units. */
  readonly size: Vec2;
  /** The top left corner of chunk (0, 0). Columns run right and rows down, like a tile map's. Default: the origin. */
  readonly origin?: Vec2;
  /** Columns and rows, counted from 0. Default: no end in any direction. */
  readonly count?: Vec2;
  /** How far a chunk's objects may reach beyond its area. Default: 0. */
  readonly overhang?: number;
  /** Builds a chunk in world coordinates. It must give the same content every time. */
  load(column: number, row: number, area: Area): ChunkContent | Promise<ChunkContent>;
}

/** Equal chunks for a `ChunkStream`. None exists until it is near, so the grid's size costs nothing. */
export function chunkGrid(options: ChunkGridOptions): (area: Area) => Iterable<Chunk> {
  const [width, height] = checkVector('size', options.size, 2).map((side) => checkPositive('size', side));
  const [originX, originY] = checkVector('origin', options.origin ?? [0, 0], 2);
  const count = options.count && checkVector('count', options.count, 2);
  const overhang = checkRange('overhang', options.overhang ?? 0, 0, Number.MAX_VALUE);

  /** The first and last chunk along an axis, between two distances that are measured in chunks. */
  const span = (from: number, to: number, axis: number): Vec2 => [
    Math.max(Math.floor(from), count ? 0 : -0x8000_0000),
    Math.min(Math.floor(to), count ? count[axis] - 1 : 0x7fff_ffff),
  ];

  return function* (view) {
    const { left, right, top, bottom } = grow(view, overhang, overhang);
    const [firstColumn, lastColumn] = span((left - originX) / width, (right - originX) / width, 0);
    const [firstRow, lastRow] = span((originY - top) / height, (originY - bottom) / height, 1);
    for (let row = firstRow; row <= lastRow && firstColumn <= lastColumn; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const [x, y] = [originX + column * width, originY - row * height];
        const area = { left: x, right: x + width, top: y, bottom: y - height };
        yield {
          key: `${column},${row}`,
          area: grow(area, overhang, overhang),
          load: () => options.load(column, row, area),
        };
      }
    }
  };
}
