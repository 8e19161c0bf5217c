// Runs every benchmark, or those named, one after another: `npm run bench -- peers features`.
import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';

const all = globSync('*.ts', { cwd: import.meta.dirname })
  .map((file) => basename(file, '.ts'))
  .filter((name) => name !== 'main');
console.log(`${availableParallelism()} × ${cpus()[0]?.model} (${process.arch}), Node ${process.version}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all.sort()) {
  console.log(`\n== ${name}`);
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.ts`)], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
