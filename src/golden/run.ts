import { rm } from 'node:fs/promises';
import { resolve, sep } from 'node:path';
import { InputError } from '../errors.ts';
import type { LoadOptions } from '../load/load-options.ts';
import { createRenderer } from '../renderer/renderer.ts';
import type { Tolerance } from './compare.ts';
import { discover } from './discover.ts';
import { findOrphans } from './orphans.ts';
import { GOLDEN_FOLDER, goldenPath, pathKey } from './paths.ts';
import { fails, type GoldenResult, type GoldenRun } from './results.ts';
import { testScene } from './test-scene.ts';

export interface RunOptions extends Tolerance {
  /** The folder for the pictures of goldens that do not match. */
  readonly output: string;
  readonly update?: boolean;
  readonly prune?: boolean;
  /** Only the scenes whose path has this text in it. */
  readonly filter?: string;
  /** Every `count`th scene from the `index`th, counted from 1, so that neighbours of like cost are spread out. */
  readonly shard?: { readonly index: number; readonly count: number };
  readonly threads?: number;
  readonly load?: LoadOptions;
  readonly onResult?: (result: GoldenResult) => void;
}

function select(scenes: readonly string[], { filter = '', shard = { index: 1, count: 1 } }: RunOptions): string[] {
  const matching = scenes.filter((scene) => scene.includes(filter));
  if (matching.length === 0) throw new InputError({ place: '--filter', problem: `no scene's path has "${filter}"` });
  return matching.filter((_, position) => position % shard.count === shard.index - 1);
}

/** Renders the scenes that `paths` name, and checks each against its goldens. */
export async function runGoldens(paths: readonly string[], options: RunOptions): Promise<GoldenRun> {
  const { output, prune = false, threads } = options;
  const partial = options.filter !== undefined || options.shard !== undefined;
  if (resolve(output).split(sep).includes(GOLDEN_FOLDER)) {
    throw new InputError({ place: '--output', problem: `${output} is among the goldens`, fix: 'Name another folder' });
  }
  const { scenes, goldenFolders, searchedAny } = discover(paths);
  if (prune && (partial || !searchedAny)) {
    const problem = 'a run of only some scenes cannot tell which goldens are orphans';
    throw new InputError({ place: '--prune', problem, fix: 'Name whole folders, with no --filter or --shard' });
  }
  const owners = new Map(scenes.map((scene) => [pathKey(goldenPath(scene)), scene]));
  const selected = select(scenes, options);

  await using renderer = await createRenderer({ threads });
  const context = { ...options, update: options.update ? 'all' : 'none', renderer, owners } as const;
  const counts = { passed: 0, changed: 0, missing: 0, error: 0, added: 0, updated: 0 };
  const results: GoldenResult[] = [];
  for (const scene of selected) {
    for await (const result of testScene(scene, context)) {
      counts[result.status]++;
      results.push(result);
      options.onResult?.(result);
    }
  }

  const orphans = partial ? [] : findOrphans(goldenFolders, results);
  if (prune) for (const orphan of orphans) await rm(orphan);
  return { ok: !results.some(fails), counts, results, orphans, pruned: prune };
}
