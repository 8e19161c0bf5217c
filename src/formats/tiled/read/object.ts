import { clamp } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { GID_MASK } from './cells.ts';
import type { Fields } from './fields.ts';
import type { GidTable, TileRef } from './gid-table.ts';
import type { Template } from './library.ts';
import { readClass, readProperties, type Properties } from './properties.ts';

const MARKED_SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;
type ObjectShape = 'tile' | 'rectangle' | (typeof MARKED_SHAPES)[number];

/** An object with its template's values filled in. Its coordinates are Tiled's: unprojected, with y down. */
export interface ObjectData {
  readonly id: number;
  readonly name: string;
  readonly class: string;
  readonly position: Vec2;
  /** 0 stands for a tile's own width or height. */
  readonly size: Vec2;
  /** Degrees, clockwise. */
  readonly rotation: number;
  readonly opacity: number;
  readonly visible: boolean;
  readonly shape: ObjectShape;
  readonly points: readonly Vec2[] | undefined;
  readonly text: string | undefined;
  /** `flags` are Tiled's own, and `fields` is the object or template that names the tile. */
  readonly tile: (TileRef & { readonly flags: number; readonly fields: Fields }) | undefined;
  readonly properties: Properties;
}

export function readObject(own: Fields, gids: GidTable, template?: Template): ObjectData {
  const base = template?.object ?? own;
  const holderOf = (key: string): Fields => (own.has(key) ? own : base);
  const number = (key: string, fallback = 0): number => holderOf(key).number(key, fallback);

  const gidHolder = holderOf('gid');
  const flags = gidHolder.integer('gid', -0x8000_0000, 0xffff_ffff, 0);
  const gid = flags & GID_MASK;
  const table = gidHolder === own ? gids : template!.gids;
  const shaped = markedShape(own) ? own : base;
  const shape = gid ? 'tile' : (markedShape(shaped) ?? 'rectangle');
  return {
    id: own.number('id', 0),
    name: holderOf('name').text('name', ''),
    class: readClass(own) || readClass(base),
    position: [own.number('x', 0), own.number('y', 0)],
    size: [own.number('width', 0) || base.number('width', 0), own.number('height', 0) || base.number('height', 0)],
    rotation: number('rotation'),
    opacity: clamp(number('opacity', 1), 0, 1),
    visible: holderOf('visible').flag('visible', true),
    shape,
    points: shape === 'polygon' || shape === 'polyline' ? readPoints(shaped, shape) : undefined,
    text: shaped.child('text')?.text('text', ''),
    tile: gid ? { ...table.find(gid), flags, fields: gidHolder } : undefined,
    properties: { ...(template && readProperties(base)), ...readProperties(own) },
  };
}

const markedShape = (object: Fields): ObjectShape | undefined =>
  MARKED_SHAPES.find((shape) => (shape === 'text' ? object.child(shape) : object.raw(shape)));

function readPoints(object: Fields, key: string): Vec2[] {
  const coordinate = (value: unknown): number => (typeof value === 'object' ? NaN : Number(value));
  const list = object.raw(key);
  const points = (Array.isArray(list) ? list : [list]).map((at): Vec2 => [coordinate(at?.x), coordinate(at?.y)]);
  if (points.flat().every(Number.isFinite)) return points;
  throw object.error(key, `the points of the ${key} are not pairs of numbers`);
}
