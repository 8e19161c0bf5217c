// Times OBJ files of a million triangles from file to PNG, each in a fresh process: node bench/obj.ts
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from './support/median.ts';

const [RINGS, SIDES] = [2500, 200];
const RUNS = 5;
const ROOT = join(import.meta.dirname, '..');
const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS / 1024))';
const LOAD_ONLY = `
  import { loadScene } from 'ckrender';
  const start = performance.now();
  await loadScene(process.argv[1]);
  console.log(performance.now() - start);`;

/** A rippled ring. `vertex` and `cell` give the lines for one vertex, and for the four vertices round one cell. */
function ring(
  vertex: (position: string, normal: string, uv: string) => string,
  cell: (corners: number[]) => string,
): string {
  const [vertices, faces]: string[][] = [[], []];
  const fixed = (digits: number, ...values: number[]): string => values.map((value) => value.toFixed(digits)).join(' ');
  for (let i = 0; i < RINGS; i++) {
    for (let j = 0; j < SIDES; j++) {
      const [along, round] = [(2 * Math.PI * i) / RINGS, (2 * Math.PI * j) / SIDES];
      const [x, y, z] = [Math.cos(round) * Math.cos(along), Math.cos(round) * Math.sin(along), Math.sin(round)];
      const radius = 0.8 + 0.05 * Math.sin(30 * along);
      const position = fixed(6, 2 * Math.cos(along) + radius * x, 2 * Math.sin(along) + radius * y, radius * z);
      vertices.push(vertex(position, fixed(5, x, y, z), fixed(6, i / RINGS, j / SIDES)));
      const at = (di: number, dj: number): number => 1 + ((i + di) % RINGS) * SIDES + ((j + dj) % SIDES);
      faces.push(cell([at(0, 0), at(1, 0), at(1, 1), at(0, 1)]));
    }
  }
  return `${vertices.join('')}s 1\n${faces.join('')}`;
}

const face = (separator: string, ...corners: number[]): string =>
  `f ${corners.map((n) => n + separator + n).join(' ')}\n`;
const FILES = {
  'triangles with normals': () =>
    ring(
      (position, normal) => `v ${position}\nvn ${normal}\n`,
      ([a, b, c, d]) => face('//', a, b, c) + face('//', a, c, d),
    ),
  'quads with UVs, to be smoothed': () =>
    ring(
      (position, _, uv) => `v ${position}\nvt ${uv}\n`,
      (corners) => face('/', ...corners),
    ),
};

/** The medians of a process's wall-clock time and of the number that it prints. */
function measure(...args: string[]): { milliseconds: number; printed: number } {
  const runs = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const output = execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
    return [performance.now() - start, Number(output.trim().split('\n').at(-1))];
  });
  const [milliseconds, printed] = [0, 1].map((column) => Math.round(median(runs.map((run) => run[column]))));
  return { milliseconds, printed };
}

using folder = mkdtempDisposableSync(join(tmpdir(), 'ckrender-obj-'));
const [input, output] = ['ring.obj', 'ring.png'].map((name) => join(folder.path, name));
const rows = Object.entries(FILES).map(([name, text]) => {
  writeFileSync(input, text());
  const render = ['bin/ckrender.js', 'render', input, '--size', '1920x1080', '-o', output];
  const whole = measure('--import', PRINT_PEAK, ...render);
  const figures = {
    'file (MB)': Math.round(statSync(input).size / 1e6),
    'load (ms)': measure('--input-type=module', '--eval', LOAD_ONLY, input).printed,
    'file to 1080p PNG (ms)': whole.milliseconds,
    'peak memory (MiB)': whole.printed,
  };
  return [name, figures];
});
console.table(Object.fromEntries(rows));
