import type { Verdict } from './check-golden.ts';
import type { Comparison } from './compare.ts';

export type Status = Verdict['status'] | 'error';

/** An object or layer that is topmost at some of the changed pixels. */
export interface Suspect {
  /** The named groups above it and its own name, such as `level/enemies/bat`. */
  readonly name: string;
  readonly pixels: number;
}

/** The outcome for one golden, or for a scene that is too broken to say which goldens it has. */
export interface GoldenResult extends Omit<Verdict, 'status'> {
  readonly scene: string;
  readonly variant?: string;
  readonly golden: string;
  readonly status: Status;
  /** Most pixels first. */
  readonly objects?: readonly Suspect[];
  readonly error?: string;
  readonly milliseconds: number;
}

export interface GoldenRun {
  /** Whether no golden is changed or missing, and no scene broken. */
  readonly ok: boolean;
  readonly counts: Record<Status, number>;
  readonly results: readonly GoldenResult[];
  /** Not looked for in a filtered or sharded run. */
  readonly orphans: readonly string[];
  /** Whether the orphans were removed. */
  readonly pruned: boolean;
}

const MOST_OBJECTS_TOLD = 8;

export const fails = ({ status }: GoldenResult): boolean => ['changed', 'missing', 'error'].includes(status);

export const titleOf = ({ scene, variant }: GoldenResult): string => (variant ? `${scene} [${variant}]` : scene);

const plural = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export function describeComparison(comparison: Comparison): string {
  const { expectedSize, actualSize, changedPixels, largestDifference, bounds } = comparison;
  const [expected, actual] = [expectedSize.join('×'), actualSize.join('×')];
  const sizes = expected === actual ? '' : `The size is ${actual}, not ${expected}.`;
  const levels = plural(largestDifference, 'level');
  if (!bounds) return sizes || (largestDifference ? `No pixel differs by over ${levels}.` : 'The pixels are the same.');
  const [x, y, width, height] = bounds;
  const count = `${plural(changedPixels, 'pixel')} ${changedPixels === 1 ? 'differs' : 'differ'}`;
  return `${sizes && `${sizes} Where they overlap, `}${count} by up to ${levels}, within ${width}×${height} at ${x},${y}.`;
}

/** Sentences that say what happened to a golden that did not simply pass. */
export function explain({ status, golden, comparison, objects = [], error }: GoldenResult): string[] {
  if (error !== undefined) return error.split('\n');
  if (status === 'missing') return [`There is no golden ${golden}. Record it with --update.`];
  if (!comparison) return [`Recorded ${golden}.`];
  const told = objects.slice(0, MOST_OBJECTS_TOLD).map(({ name, pixels }) => `${name} (${plural(pixels, 'pixel')})`);
  if (objects.length > told.length) told.push(`and ${objects.length - told.length} more`);
  return [describeComparison(comparison), ...(told.length > 0 ? [`Drawn there: ${told.join(', ')}.`] : [])];
}

/** Such as `12 passed, 1 changed`. */
export function summarize({ counts }: GoldenRun): string {
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  const phrases = present.map(([status, count]) => (status === 'error' ? plural(count, status) : `${count} ${status}`));
  return phrases.join(', ') || 'This shard has no scene';
}
