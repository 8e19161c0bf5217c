// Whole processes, from start to PNG, beside an empty Node process. Runs take turns, so that noise hits all alike.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { median } from './support/median.ts';

const RUNS = 31;
const project = join(import.meta.dirname, '..');
const folder = mkdtempSync(join(tmpdir(), 'ckrender-bench-'));
const inputs =
  process.argv.length > 2 ? process.argv.slice(2) : [join(project, 'scenes/ck/09-1-camera-follow.scene.json')];
const command = join(project, 'bin/ckrender.js');

const jobs = [
  { name: 'node -e 0', args: ['-e', '0'] },
  { name: 'ckrender --version', args: [command, '--version'] },
  ...inputs.map((input) => ({
    name: `ckrender render ${basename(input)}`,
    args: [command, 'render', input, '-o', join(folder, 'out.png')],
  })),
].map((job) => ({ ...job, times: [] as number[] }));

for (let run = 0; run < RUNS; run++) {
  for (const { args, times } of jobs) {
    const start = performance.now();
    execFileSync(process.execPath, args);
    times.push(performance.now() - start);
  }
}
rmSync(folder, { recursive: true });

for (const { name, times } of jobs) {
  const ratio = median(times) / median(jobs[0].times);
  console.log(
    `${name.padEnd(44)} median ${median(times).toFixed(1)} ms, least ${Math.min(...times).toFixed(1)} ms, ${ratio.toFixed(2)}× Node`,
  );
}
