import { LIMITS } from '../../../limits.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { StaggerOptions } from '../../../scene/tile-layouts/staggered.ts';
import type { Fields } from './fields.ts';

const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'] as const;
const RENDER_ORDERS = ['right-down', 'right-up', 'left-down', 'left-up'] as const;

/** The shape of a map's cells. */
export interface Grid {
  readonly orientation: (typeof ORIENTATIONS)[number];
  /** An infinite map's columns and rows do not bound it, but its rows still place an isometric one. */
  readonly infinite: boolean;
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: Vec2;
  readonly order: { readonly leftwards: boolean; readonly upwards: boolean };
  readonly stagger: StaggerOptions;
  readonly skew: Vec2;
}

export function readGrid(map: Fields): Grid {
  const orientation = map.choice('orientation', ORIENTATIONS);
  const infinite = map.flag('infinite');
  const count = (key: string): number => map.integer(key, infinite ? 0 : 1, LIMITS.mapSide, infinite ? 0 : undefined);
  // Staggered cells step by half of their size, in whole pixels.
  const staggered = orientation === 'staggered' || orientation === 'hexagonal';
  const side = (key: string): number => map.integer(key, staggered ? 2 : 1, LIMITS.pictureSide);
  const order = map.choice('renderorder', RENDER_ORDERS);
  return {
    orientation,
    infinite,
    columns: count('width'),
    rows: count('height'),
    cellSize: [side('tilewidth'), side('tileheight')],
    order: { leftwards: order.startsWith('left'), upwards: order.endsWith('up') },
    stagger: {
      axis: map.choice('staggeraxis', ['y', 'x']),
      shifted: map.choice('staggerindex', ['odd', 'even']),
      side: orientation === 'hexagonal' ? map.integer('hexsidelength', 0, LIMITS.pictureSide, 0) : 0,
    },
    skew: [map.number('skewx', 0), map.number('skewy', 0)],
  };
}
