// Draws five 1920×1080 workloads beside Mesa's llvmpipe and Skia. Exits with 1 if one of our pictures is wrong.
//   node bench/peers.ts [WORKLOAD...] [--seed N]
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { comparePictures } from 'ckrender';
import { Argument, InvalidArgumentError, program } from 'commander';
import { CACHE, picturePath } from './peers/contender.ts';
import { compileLlvmpipe, LLVMPIPE_ADVICE } from './peers/llvmpipe.ts';
import type { Measurement, RendererName } from './peers/measure.ts';
import { installSkia, SKIA_ADVICE } from './peers/skia.ts';
import { HEIGHT, WIDTH, WORKLOADS } from './peers/workloads.ts';

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const names = Object.keys(WORKLOADS);
program
  .addArgument(new Argument('[workload...]').choices(names).default(names, 'all'))
  .option('--seed <N>', 'varies the scenes', wholeNumber, 1)
  .parse();
const workloads: string[] = program.processedArgs[0];
const { seed } = program.opts();

function obtain(peer: string, prepare: () => void, advice: string): boolean {
  try {
    prepare();
    return true;
  } catch (error) {
    console.log(`Skipping ${peer}: ${advice}. (${(error as Error).message.split('\n', 2).join(': ')})`);
    return false;
  }
}

/** A process each, so that no renderer inherits another's threads, heap or compiled code. */
function measure(renderer: RendererName, workload: string): Measurement {
  const args = [join(import.meta.dirname, 'peers/measure.ts'), renderer, workload, String(seed)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

async function percentApart(workload: string, renderer: RendererName, tolerance = 0): Promise<number> {
  const [theirs, ours] = [renderer, 'ckrender'].map((name) => readFileSync(picturePath(workload, name)));
  return (100 * (await comparePictures(theirs, ours, { tolerance })).changedPixels) / (WIDTH * HEIGHT);
}

const figure = (value: number | undefined, digits: number, unit = ''): string =>
  value === undefined ? '-' : value.toFixed(digits) + unit;
const row = (name: string, ...cells: string[]): void =>
  console.log(name.padEnd(12) + cells.map((cell) => cell.padStart(10)).join(''));

mkdirSync(CACHE, { recursive: true, mode: 0o700 });
const hasLlvmpipe = obtain('llvmpipe, and the check against its picture', compileLlvmpipe, LLVMPIPE_ADVICE);
const hasSkia = workloads.some((name) => WORKLOADS[name].flat) && obtain('Skia', installSkia, SKIA_ADVICE);

console.log(`Median ms a frame at ${WIDTH}×${HEIGHT}, seed ${seed}, ${availableParallelism()} ${process.arch} cores`);
row('workload', 'llvmpipe', 'Skia', 'ckrender', '1 thread', 'vs peer', 'speed-up', 'serial', 'apart');
for (const workload of workloads) {
  const { flat, tolerance, allowedPercent } = WORKLOADS[workload];
  const llvmpipe = hasLlvmpipe ? measure('llvmpipe', workload) : undefined;
  const skia = hasSkia && flat ? measure('skia', workload) : undefined;
  const [ours, alone] = [measure('ckrender', workload), measure('ckrender-1', workload)];
  const peerTimes = [llvmpipe, skia].flatMap((peer) => peer?.milliseconds ?? []);
  const apart = llvmpipe && (await percentApart(workload, 'llvmpipe', tolerance));
  row(
    workload,
    ...[llvmpipe, skia, ours, alone].map((result) => figure(result?.milliseconds, 2)),
    figure(peerTimes.length > 0 ? Math.min(...peerTimes) / ours.milliseconds : undefined, 1, '×'),
    figure(alone.milliseconds / ours.milliseconds, 2, '×'),
    figure(100 * alone.serialShare, 1, '%'),
    figure(apart, 3, '%'),
  );
  const faults = [
    (apart ?? 0) > allowedPercent && `over ${allowedPercent}% of pixels are apart from llvmpipe's`,
    (await percentApart(workload, 'ckrender-1')) > 0 && 'it depends on the number of threads',
  ].filter(Boolean);
  for (const fault of faults) console.error(`WRONG PICTURE of ${workload}: ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
console.log(`vs peer: the faster peer's time ÷ ours. serial: the share of a one-thread frame in update and culling.
apart: pixels beyond the workload's tolerance from llvmpipe's. The pictures are in ${CACHE}`);
