import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { goldenPath, inspect, pathKey, shownPath } from './paths.ts';
import type { GoldenResult } from './results.ts';

/** Inputs that have just one golden, and inputs that may ask for several. */
const PLAIN_INPUT = /\.(tmx|tmj|world|gltf|glb|obj)$/i;
const SCENE_INPUT = /\.(jsonc?|[cm]?[jt]s)$/i;

/**
 * The goldens that nothing can own. That leaves out those of a broken scene, which could not say which it wants, and
 * those of an input beside them that was not run, such as a map that another run names outright.
 */
export function findOrphans(goldenFolders: readonly string[], results: readonly GoldenResult[]): string[] {
  const owned = new Set(results.map(({ golden }) => pathKey(golden)));
  const ran = new Set(results.map(({ scene }) => pathKey(goldenPath(scene))));
  const broken = new Set(
    results.filter(({ status }) => status === 'error').map(({ scene }) => pathKey(goldenPath(scene))),
  );
  return goldenFolders.flatMap((folder) => {
    const neighbours = inspect(dirname(folder), (path) => readdirSync(path).map((name) => join(path, name)));
    const keysOf = (kind: RegExp): string[] =>
      neighbours.filter((path) => kind.test(path)).map((path) => pathKey(goldenPath(path)));
    const plain = new Set(keysOf(PLAIN_INPUT));
    const unknown = keysOf(SCENE_INPUT).filter((key) => !ran.has(key));
    const prefixes = [...unknown, ...broken].map((key) => key.slice(0, -'png'.length));
    const mayBeOwned = (key: string): boolean =>
      owned.has(key) || plain.has(key) || prefixes.some((prefix) => key.startsWith(prefix));
    return inspect(folder, (path) => readdirSync(path, { withFileTypes: true }))
      .filter((entry) => entry.isFile() && entry.name.endsWith('.png'))
      .map((entry) => shownPath(join(folder, entry.name)))
      .filter((path) => !mayBeOwned(pathKey(path)))
      .sort();
  });
}
