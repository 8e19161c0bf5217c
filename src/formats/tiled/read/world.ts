import { runInNewContext } from 'node:vm';
import type { Vec2 } from '../../../math/vector.ts';
import type { Assets, Referrer } from '../../assets.ts';
import { quote, type Fields } from './fields.ts';

/** A pattern that backtracks for ever is stopped after this long. */
const MATCHING_MILLISECONDS = 3000;
const MAP_FILE = /\.(tmx|tmj|json|xml)$/i;

/** A map's place in a world, in pixels with y down. */
export interface WorldEntry {
  readonly reference: string;
  readonly from: Referrer;
  readonly position: Vec2;
  /** What the world says, which may be nothing, or out of date. */
  readonly size: Vec2 | undefined;
}

/** The maps that a world lists, and then those that its patterns find beside it. */
export async function readWorld(root: Fields, assets: Assets): Promise<WorldEntry[]> {
  const listed = root.list('maps').map((map): WorldEntry => ({
    reference: map.text('fileName'),
    from: map.at('fileName'),
    position: [map.number('x', 0), map.number('y', 0)],
    size: sizeIfAny(map.number('width', 0), map.number('height', 0)),
  }));
  const patterns = root.list('patterns');
  const names = patterns.length > 0 ? await assets.listFolder(root.at('patterns')) : [];
  const mapNames = names.filter((name) => MAP_FILE.test(name));
  const entries = listed.concat(patterns.flatMap((pattern) => findMaps(pattern, mapNames, assets)));
  if (entries.length > 0) return entries;
  throw root.error(
    undefined,
    'the world has no maps',
    'List them in "maps", or give "patterns" that match files beside it',
  );
}

const sizeIfAny = (width: number, height: number): Vec2 | undefined =>
  width > 0 && height > 0 ? [width, height] : undefined;

function findMaps(pattern: Fields, names: readonly string[], assets: Assets): WorldEntry[] {
  const [stepX, stepY] = [pattern.number('multiplierX', 1), pattern.number('multiplierY', 1)];
  const [offsetX, offsetY] = [pattern.number('offsetX', 0), pattern.number('offsetY', 0)];
  const size = sizeIfAny(pattern.number('mapWidth', 0), pattern.number('mapHeight', 0));
  const from = pattern.at('regexp');
  const entries = matchAll(pattern, names).flatMap((match, i): WorldEntry[] => {
    if (!match) return [];
    const [x, y] = [Number(match[1]), Number(match[2])];
    if (!Number.isSafeInteger(x) || !Number.isSafeInteger(y)) {
      throw pattern.error(
        'regexp',
        `it does not capture two whole numbers from "${names[i]}"`,
        'Put brackets around x and y',
      );
    }
    return [{ reference: names[i], from, position: [x * stepX + offsetX, y * stepY + offsetY], size }];
  });
  if (entries.length === 0) assets.warn({ ...from, problem: 'no map beside the world matches the pattern' });
  return entries;
}

function matchAll(pattern: Fields, names: readonly string[]): (RegExpExecArray | null)[] {
  const source = pattern.text('regexp');
  try {
    // The pattern stays data. The context is only there for its time limit.
    const regexp = new RegExp(source);
    const match = () => names.map((name) => regexp.exec(name));
    return runInNewContext('match()', { match }, { timeout: MATCHING_MILLISECONDS });
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'is not a regular expression' : 'takes too long to match';
    throw pattern.error('regexp', `${quote(source)} ${cause}`);
  }
}
