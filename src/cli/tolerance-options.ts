import type { Command } from 'commander';
import { integerBetween } from './options.ts';

/** The options that make a `Tolerance`. */
export function addToleranceOptions(command: Command): Command {
  return command
    .option('--tolerance <levels>', 'let each channel differ by this much, of 255 (default: 0)', integerBetween(0, 255))
    .option('--max-pixels <count>', 'let this many pixels differ (default: 0)', integerBetween(0, 1e12));
}
