import type { Color } from '../../../math/color.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { BLEND_MODES, type BlendMode } from '../../../shaders/surface-modes.ts';
import type { CellReader, LayerCells } from './cells.ts';
import type { Fields } from './fields.ts';
import type { GidTable } from './gid-table.ts';
import { ImageSource } from './image-source.ts';
import type { Library, Template } from './library.ts';
import { readObject, type ObjectData } from './object.ts';
import { readProperties, type Properties } from './properties.ts';

interface LayerBase {
  readonly fields: Fields;
  readonly parent: LayerBase | undefined;
  readonly name: string;
  readonly class: string;
  readonly visible: boolean;
  readonly opacity: number;
  readonly tint: Color | undefined;
  readonly blend: BlendMode;
  /** Pixels from its parent, with y down. */
  readonly offset: Vec2;
  readonly parallax: Vec2;
  readonly properties: Properties;
}

export type TileLayer = LayerBase & { readonly type: 'tilelayer' } & LayerCells;
/** Its objects are in drawing order. */
export type ObjectLayer = LayerBase & { readonly type: 'objectgroup'; readonly objects: readonly ObjectData[] };
export type ImageLayer = LayerBase & {
  readonly type: 'imagelayer';
  readonly image: ImageSource | undefined;
  readonly repeat: readonly [x: boolean, y: boolean];
};
type GroupLayer = LayerBase & { readonly type: 'group'; readonly layers: readonly Layer[] };
export type Layer = TileLayer | ObjectLayer | ImageLayer | GroupLayer;

/** A layer and the groups that it is in, from the inside out. */
export const lineageOf = (layer: LayerBase): LayerBase[] =>
  layer.parent ? [layer, ...lineageOf(layer.parent)] : [layer];

export const totalOffset = (layer: LayerBase): Vec2 =>
  lineageOf(layer).reduce<Vec2>(([x, y], { offset }) => [x + offset[0], y + offset[1]], [0, 0]);

/** Groups and what they hold, in file order. */
export const allLayers = (layers: readonly Layer[]): Layer[] =>
  layers.flatMap((layer) => (layer.type === 'group' ? [layer, ...allLayers(layer.layers)] : [layer]));

/** Reads the layers of one map. */
export class LayerReader {
  readonly #library: Library;
  readonly #gids: GidTable;
  readonly #cells: CellReader;
  /** By the reference as it is written, which saves opening the file for each object. */
  readonly #templates = new Map<string, Template>();

  constructor(library: Library, gids: GidTable, cells: CellReader) {
    this.#library = library;
    this.#gids = gids;
    this.#cells = cells;
  }

  async readAll(owner: Fields, parent?: LayerBase): Promise<Layer[]> {
    const layers: Layer[] = [];
    for (const fields of owner.list('layers')) layers.push(await this.#read(fields, parent));
    return layers;
  }

  async #read(fields: Fields, parent: LayerBase | undefined): Promise<Layer> {
    const type = fields.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
    // Image layers once kept their offset in x and y.
    const offsetKeys = type === 'imagelayer' && !fields.has('offsetx') && !fields.has('offsety') ? '' : 'offset';
    const base: LayerBase = {
      fields,
      parent,
      name: fields.text('name', ''),
      class: fields.text('class', ''),
      visible: fields.flag('visible', true),
      opacity: clamp(fields.number('opacity', 1), 0, 1),
      tint: fields.color('tintcolor'),
      blend: fields.choice('mode', BLEND_MODES),
      offset: [fields.number(`${offsetKeys}x`, 0), fields.number(`${offsetKeys}y`, 0)],
      parallax: [fields.number('parallaxx', 1), fields.number('parallaxy', 1)],
      properties: readProperties(fields),
    };
    switch (type) {
      case 'tilelayer':
        return { ...base, type, ...this.#cells.read(fields) };
      case 'objectgroup':
        return { ...base, type, objects: await this.#readObjects(fields) };
      case 'group':
        return { ...base, type, layers: await this.readAll(fields, base) };
      case 'imagelayer': {
        const image = ImageSource.of(fields, this.#library.assets);
        return { ...base, type, image, repeat: [fields.flag('repeatx'), fields.flag('repeaty')] };
      }
    }
  }

  async #readObjects(layer: Fields): Promise<ObjectData[]> {
    const objects: ObjectData[] = [];
    for (const fields of layer.list('objects')) {
      const reference = fields.text('template', '');
      if (reference && !this.#templates.has(reference)) {
        this.#templates.set(reference, await this.#library.template(fields));
      }
      objects.push(readObject(fields, this.#gids, this.#templates.get(reference)));
    }
    const topDown = layer.choice('draworder', ['topdown', 'index']) === 'topdown';
    return topDown ? objects.sort((a, b) => a.position[1] - b.position[1]) : objects;
  }
}
