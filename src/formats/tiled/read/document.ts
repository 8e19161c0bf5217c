import { InputError } from '../../../errors.ts';
import type { SourceFile } from '../../assets.ts';
import { decodeText } from '../../text.ts';
import type { Fields } from './fields.ts';
import { JsonFields } from './json-fields.ts';

/** Old JSON files do not say what they are, so each kind is known by keys that the later ones lack. */
const TELLING_KEYS = {
  map: ['layers', 'orientation'],
  world: ['maps', 'patterns'],
  template: ['object'],
  tileset: ['tilewidth', 'tiles', 'image'],
} as const;

type DocumentKind = keyof typeof TELLING_KEYS;
const KINDS = Object.keys(TELLING_KEYS) as DocumentKind[];

interface TiledDocument {
  readonly kind: DocumentKind;
  readonly root: Fields;
}

/** Parses XML or JSON, whatever the file's name, and refuses it unless it is of a wanted kind. */
export async function readDocument(file: SourceFile, ...wanted: DocumentKind[]): Promise<TiledDocument> {
  const { kind, root } = await parse(file);
  if (root && kind && wanted.includes(kind)) return { kind, root };
  const what = file.bytes.length === 0 ? 'empty, ' : kind ? `a ${kind}, ` : '';
  throw new InputError({ file: file.path, problem: `the file is ${what}not a Tiled ${wanted.join(' or ')}` });
}

async function parse(file: SourceFile): Promise<Partial<TiledDocument>> {
  const start = decodeText(file.bytes.subarray(0, 4096)).trimStart();
  if (start.startsWith('<')) {
    const root = (await import('./xml-fields.ts')).XmlFields.parse(file);
    return { root, kind: KINDS.find((kind) => kind === root.rootName) };
  }
  if (start.slice(0, 4).includes('\0')) {
    throw new InputError({ file: file.path, problem: 'the file is not UTF-8 text', fix: 'Save it as UTF-8' });
  }
  if (!/^[{/]/.test(start)) return {};
  const root = JsonFields.parse(file);
  const declared = KINDS.find((kind) => kind === root.raw('type'));
  return { root, kind: declared ?? KINDS.find((kind) => TELLING_KEYS[kind].some((key) => root.has(key))) };
}
