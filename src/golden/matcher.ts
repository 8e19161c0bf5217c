import { basename, dirname, join } from 'node:path';
import type { MatcherState } from 'vitest';
import { checkGolden, readGolden, type UpdateMode, type Verdict } from './check-golden.ts';
import { checkTolerance, toImage, type Picture, type Tolerance } from './compare.ts';
import { checkGoldenName, DEFAULT_OUTPUT, GOLDEN_FOLDER, pathKey, shownPath } from './paths.ts';
import { describeComparison } from './results.ts';

/** The first use of a golden in a run of a test file. */
interface FirstUse {
  readonly test: MatcherState['task'];
  readonly retry: number | undefined;
  /** Whether it wrote the golden. */
  recorded: boolean;
}

interface Uses {
  first?: FirstUse;
  /** Settles when the latest check is over. */
  latest: Promise<unknown>;
}

/** By `pathKey`, for each run of a test file, which has a snapshot state of its own. */
const usesByRun = new WeakMap<object, Map<string, Uses>>();

/**
 * Only the first use of a name may record, or two pictures under one name would pass by overwriting each other.
 * A retry of that test starts afresh, and may replace what its failed attempt recorded.
 */
function allowedUpdate({ first }: Uses, use: FirstUse, wanted: UpdateMode): UpdateMode | undefined {
  if (!first) return wanted;
  if (first.test === use.test && first.retry !== use.retry) return first.recorded ? 'all' : wanted;
  return undefined;
}

function failureMessage(golden: string, { comparison, pictures = {} }: Verdict, repeated: boolean): string {
  const cause = comparison
    ? `The picture does not match ${golden}. ${describeComparison(comparison)}`
    : `There is no golden ${golden}.`;
  const fix = repeated
    ? 'This name was used before in this file: each picture needs a name of its own.'
    : 'If the picture is right, record it with "vitest -u".';
  return [cause, ...Object.entries(pictures).map(([role, path]) => `${role}: ${path}`), fix].join('\n');
}

export async function toMatchGolden(this: MatcherState, received: Picture, name: string, options: Tolerance = {}) {
  const { isNot, poll, snapshotState, task, testPath } = this;
  if (isNot || poll) throw new Error(`toMatchGolden cannot be used with "${isNot ? 'not' : 'poll'}"`);
  const tolerance = checkTolerance(options);
  const file = task?.file.filepath ?? testPath!;
  const stem = checkGoldenName('toMatchGolden', name).replace(/\.png$/i, '');
  const path = join(dirname(file), GOLDEN_FOLDER, basename(file), `${stem}.png`);
  const use: FirstUse = { test: task, retry: task?.result?.retryCount, recorded: false };
  const actual = await toImage(received, 'received');

  const uses = usesByRun
    .getOrInsert(snapshotState, new Map())
    .getOrInsert(pathKey(path), { latest: Promise.resolve() });
  const check = uses.latest.then(async () => {
    const allowed = allowedUpdate(uses, use, snapshotState.snapshotUpdateState);
    if (allowed) uses.first = use;
    const update = allowed ?? 'none';
    const golden = await readGolden(path, update);
    const verdict = await checkGolden(actual, golden, { ...tolerance, update, output: DEFAULT_OUTPUT });
    const { status } = verdict;
    use.recorded = status === 'added' || status === 'updated';
    if (task && (status === 'added' || status === 'updated')) snapshotState[status].increment(task.id);
    return {
      pass: use.recorded || status === 'passed',
      message: () => failureMessage(shownPath(path), verdict, !allowed),
    };
  });
  uses.latest = check.catch(() => {});
  return check;
}
