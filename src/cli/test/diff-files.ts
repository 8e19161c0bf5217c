import { readFileSync } from 'node:fs';
import { allInOrder } from '../../all-in-order.ts';
import { compareImages, toImage, type Tolerance } from '../../golden/compare.ts';
import { diffImage } from '../../golden/diff-image.ts';
import { inspect } from '../../golden/paths.ts';
import { describeComparison } from '../../golden/results.ts';
import type { Image } from '../../image/image.ts';
import { replaceFile } from '../../image/replace-file.ts';
import { ExitStatus } from '../exit-status.ts';
import { standardOutput } from '../messages.ts';
import { OverwriteGuard } from '../render/overwrite-guard.ts';

interface DiffFlags extends Tolerance {
  readonly output?: string;
  readonly json?: boolean;
}

async function read(file: string): Promise<Image> {
  const bytes = inspect(file, () => readFileSync(file));
  return toImage(bytes, file);
}

/** Runs `ckrender diff`. */
export async function diffFiles(expectedFile: string, actualFile: string, flags: DiffFlags): Promise<void> {
  const files = [expectedFile, actualFile];
  const [expected, actual] = await allInOrder(files.map(read));
  const comparison = compareImages(expected, actual, flags);
  if (flags.output !== undefined) {
    const guard = new OverwriteGuard();
    for (const file of files) guard.protect(file);
    guard.check(flags.output);
    const { encodePng } = await import('../../image/png-writer.ts');
    await replaceFile(flags.output, await encodePng(diffImage(expected, actual, flags)));
  }
  standardOutput().write(`${flags.json ? JSON.stringify(comparison, undefined, 2) : describeComparison(comparison)}\n`);
  if (!comparison.matches) process.exitCode = ExitStatus.picturesDiffer;
}
