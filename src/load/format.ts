import { InputError } from '../errors.ts';
import type { SourceFile } from '../formats/assets.ts';
import { parseJson } from '../formats/json.ts';
import { extensionOf } from './references.ts';

export type Format = 'scene' | 'module' | 'gltf' | 'obj' | 'tiled';

const BY_EXTENSION = new Map<string, Format>([
  ...['.gltf', '.glb'].map((extension) => [extension, 'gltf'] as const),
  ...['.tmx', '.tmj', '.world'].map((extension) => [extension, 'tiled'] as const),
  ...['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'].map((extension) => [extension, 'module'] as const),
  ['.obj', 'obj'],
]);

/** What JSON that is worth parsing starts with: a bracket or a comment. Trimming takes a byte-order mark off too. */
const JSON_START = /^(?:[{[/]|$)/;

/** By the file's extension, or else by what is in it. */
export function formatOf(file: SourceFile): Format {
  const extension = extensionOf(file.path);
  const known = BY_EXTENSION.get(extension);
  if (known) return known;
  const start = new TextDecoder().decode(file.bytes.subarray(0, 256)).trimStart();
  if (start.startsWith('glTF')) return 'gltf';
  if (start.startsWith('<') && extension !== '.json') return 'tiled';
  if (!JSON_START.test(start) && !extension.startsWith('.json')) {
    const fix = 'Give a scene file or module, or a .gltf, .glb, .obj, .tmx, .tmj or .world file';
    throw new InputError({ file: file.path, problem: 'this type of file cannot be rendered', fix });
  }
  const top = (parseJson(file).value ?? {}) as Record<string, unknown>;
  if (top.type === 'map' || top.type === 'world' || top.tiledversion) return 'tiled';
  if (Array.isArray(top.layers) && 'tilewidth' in top) return 'tiled';
  return typeof top.asset === 'object' ? 'gltf' : 'scene';
}
