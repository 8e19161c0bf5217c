// What a renderer offers the benchmark, and where peers and pictures are kept between runs.
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(tmpdir(), `ckrender-peers-${userInfo().username}`);

export const picturePath = (workload: string, renderer: string): string => join(CACHE, `${workload}.${renderer}.png`);

export interface Contender {
  /** Finishes once every pixel of the frame is in memory. Ours tells what share of that time was serial. */
  draw(frame: number): void | Promise<number | void>;
  /** Ends the run, and gives the last frame. */
  finish(): Promise<Uint32Array>;
}
