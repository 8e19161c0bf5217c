// Whole processes of the command line, at a usual size and at ten times that.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encodePng } from 'ckrender';
import { random, spread, times } from './features/parts.ts';
import { shading, timed } from './support/pictures.ts';

const PROJECT = join(import.meta.dirname, '..');
const WORLD = join(PROJECT, 'scenes/world.scene.json');
using scratch = mkdtempDisposableSync(join(tmpdir(), 'ckrender-bench-'));
const at = (name: string): string => join(scratch.path, name);
cpSync(join(PROJECT, 'assets/player.png'), at('player.png'));

function ckrender(...args: string[]): void {
  const { status, stderr } = spawnSync(process.execPath, [join(PROJECT, 'bin/ckrender.js'), ...args], {
    cwd: scratch.path,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(`ckrender ${args.join(' ')}: ${stderr}`);
}

function writeSprites(name: string, count: number): string {
  const objects = times(count, () => ({
    mesh: 'quad',
    texture: 'player',
    position: [spread(400), spread(300)],
    rotation: 360 * random(),
    scale: 24,
  }));
  writeFileSync(at(name), JSON.stringify({ textures: { player: at('player.png') }, objects }));
  return name;
}

/** Each makes its input, and returns the arguments to time. */
const JOBS: Record<string, readonly [count: number, prepare: (count: number) => string[] | Promise<string[]>]> = {
  'sprites in a scene file': [10_000, (count) => ['render', writeSprites('sprites.json', count), '-o', 'out.png']],
  'frames of 1280×720 as PNGs': [60, (count) => ['render', WORLD, `--frames=${count}`, '-o', 'frames/%04d.png']],
  'frames of 1280×720 as an APNG': [60, (count) => ['render', WORLD, `--frames=${count}`, '-o', 'out.png']],
  'frames of 1280×720, raw': [60, (count) => ['render', WORLD, `--frames=${count}`, '--format=raw', '-o', '-']],
  'goldens of 800×600, by test': [
    20,
    (count) => {
      mkdirSync(at(`suite-${count}`));
      for (let i = 0; i < count; i++) writeSprites(`suite-${count}/${i}.scene.json`, 100);
      ckrender('test', `suite-${count}`, '--update');
      return ['test', `suite-${count}`];
    },
  ],
  'megapixels, by diff': [
    2,
    async (count) => {
      const png = await encodePng(shading(2000, 500 * count, 8));
      for (const name of ['a.png', 'b.png']) writeFileSync(at(name), png);
      return ['diff', 'a.png', 'b.png'];
    },
  ],
};

for (const [name, [usual, prepare]] of Object.entries(JOBS)) {
  for (const count of [usual, 10 * usual]) {
    const args = await prepare(count);
    const { milliseconds } = await timed(3, () => ckrender(...args));
    console.log(`${`${count.toLocaleString('en')} ${name}`.padEnd(40)}${milliseconds.toFixed(0).padStart(6)} ms`);
  }
}
