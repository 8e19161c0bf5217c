// Tiled maps from file to PNG as whole processes, beside tmxrasterizer where it is installed. It needs GNU time.
// node bench/tiled.ts [MAP...]
import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { createRandom, encodePng, type Image } from 'ckrender';
import { tileMap } from './support/pictures.ts';
import { medianBy } from './support/median.ts';

const COMMAND = join(import.meta.dirname, '../bin/ckrender.js');
const [SHEET_COLUMNS, SHEET_ROWS, TILE] = [8, 6, 32];
const ENVIRONMENT = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
const hasPeer = spawnSync('tmxrasterizer', ['--version'], { env: ENVIRONMENT }).status === 0;

using folder = mkdtempDisposableSync(join(tmpdir(), 'ckrender-tiled-'));
const output = join(folder.path, 'out.png');

/** Clears the corners of each tile, which leaves a diamond of 32×16 at its bottom. */
function diamonds({ width, height, pixels }: Image): Image {
  const inside = (x: number, y: number): boolean => Math.abs(x - 15.5) + 2 * Math.abs(y - 23.5) <= 16.5;
  const cut = pixels.map((pixel, at) => (inside(at % TILE, Math.floor(at / width) % TILE) ? pixel : 0));
  return { width, height, pixels: cut };
}

const sheet = tileMap(SHEET_COLUMNS * TILE, SHEET_ROWS * TILE);
writeFileSync(join(folder.path, 'orthogonal.png'), await encodePng(sheet));
writeFileSync(join(folder.path, 'isometric.png'), await encodePng(diamonds(sheet)));

/** Random tiles, which start again after `period` cells each way. */
function writeMap(name: string, columns: number, rows: number, { period = Infinity, orientation = 'orthogonal' } = {}) {
  const random = createRandom(1);
  const gids = Array.from({ length: columns * rows }, () => 1 + Math.floor(random() * SHEET_COLUMNS * SHEET_ROWS));
  const cells = gids.map((_, at) => gids[(Math.floor(at / columns) % period) * columns + ((at % columns) % period)]);
  const size = `width="${columns}" height="${rows}"`;
  const path = join(folder.path, `${name}.tmx`);
  writeFileSync(
    path,
    `<map orientation="${orientation}" ${size} tilewidth="${TILE}" tileheight="${orientation === 'isometric' ? TILE / 2 : TILE}">
      <tileset firstgid="1" name="sheet" tilewidth="${TILE}" tileheight="${TILE}"><image source="${orientation}.png"/></tileset>
      <layer name="ground" ${size}><data encoding="csv">${cells.join()}</data></layer>
    </map>`,
  );
  return path;
}

function run(...command: string[]): { seconds: number; megabytes: number; kilobytes: number } {
  const start = performance.now();
  const { status, stderr, error } = spawnSync('time', ['-f', '%M', ...command], { env: ENVIRONMENT, encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${error ?? stderr}`);
  const peakBytes = 1024 * Number(stderr.trim().split('\n').at(-1));
  return { seconds, megabytes: peakBytes / 1e6, kilobytes: statSync(output).size / 1000 };
}

/** `peer` is false where tmxrasterizer would need gigabytes, or cannot make a picture so wide. */
const CASES = [
  ...process.argv.slice(2).map((path) => ({ path, runs: 21, peer: true })),
  { path: writeMap('40×40', 40, 40), runs: 21, peer: true },
  { path: writeMap('256×256', 256, 256), runs: 3, peer: true },
  { path: writeMap('256×256 repeating', 256, 256, { period: 40 }), runs: 3, peer: true },
  { path: writeMap('256×256 isometric', 256, 256, { orientation: 'isometric' }), runs: 3, peer: true },
  { path: writeMap('44,000 px wide', 1375, 256), runs: 1, peer: false },
  { path: writeMap('30,720 px square', 960, 960), runs: 1, peer: false },
];

const rounded = (value: number, digits = 0): number => Number(value.toFixed(digits));

const rows = CASES.map(({ path, runs, peer }) => {
  // The two take turns, so that noise hits both alike.
  const turns = Array.from({ length: runs }, () => ({
    ours: run(process.execPath, COMMAND, 'render', path, '-o', output),
    theirs: peer && hasPeer ? [run('tmxrasterizer', '--no-smoothing', path, output)] : [],
  }));
  const [ours, theirs] = [turns.map((turn) => turn.ours), turns.flatMap((turn) => turn.theirs)].map((all) =>
    medianBy(all, ({ seconds }) => seconds),
  );
  const figures = {
    s: rounded(ours.seconds, 3),
    MB: rounded(ours.megabytes),
    'PNG kB': rounded(ours.kilobytes),
    ...(theirs && {
      'its s': rounded(theirs.seconds, 3),
      'its MB': rounded(theirs.megabytes),
      'times as fast': rounded(theirs.seconds / ours.seconds, 2),
      'times its size': rounded(ours.kilobytes / theirs.kilobytes, 2),
    }),
  };
  return [basename(path, '.tmx'), figures];
});
console.log(hasPeer ? 'ckrender, then tmxrasterizer --no-smoothing' : 'ckrender (tmxrasterizer is not installed)');
console.table(Object.fromEntries(rows));
