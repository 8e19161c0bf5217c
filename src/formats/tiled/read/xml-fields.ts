import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../../../errors.ts';
import type { SourceFile } from '../../assets.ts';
import { decodeText } from '../../text.ts';
import { Fields } from './fields.ts';

const elementsOf = (parent: XmlElement | undefined, ...names: string[]): XmlElement[] =>
  (parent?.children.filter((node) => node instanceof XmlElement && names.includes(node.name)) ?? []) as XmlElement[];

const firstOf = (parent: XmlElement, name: string): XmlElement | undefined => elementsOf(parent, name)[0];

/** The elements that hold each of the JSON format's lists. */
const LISTS: Record<string, (parent: XmlElement) => XmlElement[]> = {
  layers: (parent) => elementsOf(parent, 'layer', 'objectgroup', 'imagelayer', 'group'),
  tilesets: (map) => elementsOf(map, 'tileset'),
  tiles: (tileset) => elementsOf(tileset, 'tile'),
  objects: (layer) => elementsOf(layer, 'object'),
  chunks: (data) => elementsOf(data, 'chunk'),
  animation: (tile) => elementsOf(firstOf(tile, 'animation'), 'frame'),
  properties: (owner) => elementsOf(firstOf(owner, 'properties'), 'property'),
  items: (property) => elementsOf(property, 'item'),
};

/** The oldest encoding has an element for each cell. A tileset's tiles never match, since they have an id. */
const CELL_ELEMENT = /<tile(?:\s+gid\s*=\s*["'](\w*)["'])?\s*(?:\/>|><\/tile>)/g;

/** Rewrites those as CSV, line for line. As nodes of a tree, a million would take half a gigabyte. */
const cellsAsCsv = (text: string): string => text.replaceAll(CELL_ELEMENT, '0$1,');

const dataOf = (holder: XmlElement): string => holder.text.trim();

const marker = (name: string) => (object: XmlElement) => firstOf(object, name) && true;

const points = (name: string) => (object: XmlElement) =>
  firstOf(object, name)
    ?.attributes.points?.match(/\S+/g)
    ?.map((pair) => ({ x: pair.split(',')[0], y: pair.split(',')[1] }));

/** The JSON format's values that are not attributes of the same name, by element and key. */
const VALUES = new Map(
  Object.entries<Record<string, (element: XmlElement) => unknown>>({
    layer: { type: () => 'tilelayer' },
    objectgroup: { type: () => 'objectgroup' },
    imagelayer: { type: () => 'imagelayer' },
    group: { type: () => 'group' },
    data: { data: dataOf },
    chunk: { data: dataOf },
    image: {
      image: (image) => image.attributes.source,
      transparentcolor: (image) => image.attributes.trans,
    },
    object: {
      ellipse: marker('ellipse'),
      capsule: marker('capsule'),
      point: marker('point'),
      polygon: points('polygon'),
      polyline: points('polyline'),
    },
    text: { text: (text) => text.text },
    property: { value: (property) => property.attributes.value ?? property.text },
  }),
);

export class XmlFields extends Fields {
  readonly #element: XmlElement;
  readonly #text: string;

  private constructor(parent: Fields | string, element: XmlElement, text: string) {
    super(parent);
    this.#element = element;
    this.#text = text;
  }

  /** Entities are never expanded, and nothing that a DOCTYPE names is opened. */
  static parse({ bytes, path: file }: SourceFile): XmlFields {
    // The parser mends line ends too, but in time that grows with the square of a layer's size.
    const text = cellsAsCsv(decodeText(bytes, file).replaceAll(/\r\n?/g, '\n'));
    try {
      return new XmlFields(file, parseXml(text, { includeOffsets: true }).root!, text);
    } catch (error) {
      if (error instanceof RangeError) throw new InputError({ file, problem: 'its elements are nested too deeply' });
      if (!(error instanceof XmlError)) throw error;
      const cause = error.message.slice(0, Math.min(120, error.message.indexOf(' (line ')));
      const fix = text.trimEnd().endsWith('>') ? undefined : 'The file seems to be cut short';
      throw new InputError({ file, line: error.line, problem: `the XML is broken: ${cause}`, fix });
    }
  }

  /** What the file says that it is. */
  get rootName(): string {
    return this.#element.name;
  }

  raw(key: string): unknown {
    const derive = VALUES.get(this.#element.name)?.[key];
    return derive ? derive(this.#element) : this.#element.attributes[key];
  }

  child(key: string): Fields | undefined {
    const element = firstOf(this.#element, key);
    return element && new XmlFields(this, element, this.#text);
  }

  list(key: string): Fields[] {
    return LISTS[key]?.(this.#element).map((element) => new XmlFields(this, element, this.#text)) ?? [];
  }

  protected lineOf(): number {
    let line = 1;
    for (let at = this.#text.indexOf('\n'); at >= 0 && at < this.#element.start; line++) {
      at = this.#text.indexOf('\n', at + 1);
    }
    return line;
  }

  protected placeOf(key?: string): string {
    const { name, attributes } = this.#element;
    return key && key in attributes ? `<${name}> ${key}` : `<${name}>`;
  }
}
