import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../errors.ts';
import { GOLDEN_FOLDER, goldenPath, inspect, pathKey, SCENE_SUFFIX, shownPath } from './paths.ts';

export interface Discovery {
  /** Each once, in an order that is the same on every machine. */
  readonly scenes: string[];
  /** The `__goldens__` folders within the folders that were named. */
  readonly goldenFolders: string[];
  /** Whether any path was a folder. */
  readonly searchedAny: boolean;
}

function checkDistinctGoldens(scenes: readonly string[]): void {
  for (const [first, second] of Map.groupBy(scenes, (scene) => pathKey(goldenPath(scene))).values()) {
    if (second === undefined) continue;
    const problem = `it would share the golden ${shownPath(goldenPath(first))} with ${first}`;
    throw new InputError({ file: second, problem, fix: 'Rename one of them' });
  }
}

/** Finds the scenes that `paths` name: files as they are, and in folders `*.scene.{json,ts,js}` at any depth. */
export function discover(paths: readonly string[]): Discovery {
  const scenes = new Map<string, string>();
  const goldenFolders: string[] = [];
  const searched = new Set<string>();
  const addScene = (path: string): void => {
    scenes.set(join(realpathSync(dirname(path)), basename(path)), shownPath(path));
  };
  const search = (folder: string): void => {
    const realFolder = realpathSync(folder);
    if (searched.has(realFolder)) return;
    searched.add(realFolder);
    for (const entry of inspect(folder, (path) => readdirSync(path, { withFileTypes: true }))) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const target = entry.isSymbolicLink() ? inspect(path, () => statSync(path, { throwIfNoEntry: false })) : entry;
      if (!target?.isDirectory()) {
        if (SCENE_SUFFIX.test(entry.name)) addScene(path);
      } else if (entry.name !== GOLDEN_FOLDER) search(path);
      else if (entry.isDirectory()) goldenFolders.push(path); // A linked one may serve scenes elsewhere.
    }
  };
  for (const path of paths) {
    if (inspect(path, statSync)!.isDirectory()) search(path);
    else addScene(path);
  }
  const sorted = [...scenes.values()].sort();
  if (sorted.length === 0) {
    throw new InputError({
      file: paths.join(', '),
      problem: 'no scene was found',
      fix: 'Folders are searched for *.scene.json, *.scene.ts and *.scene.js; name any other input outright',
    });
  }
  checkDistinctGoldens(sorted);
  return { scenes: sorted, goldenFolders: goldenFolders.sort(), searchedAny: searched.size > 0 };
}
