// Times one renderer on one workload, saves its last frame, and prints a Measurement as JSON.
//   node bench/peers/measure.ts RENDERER WORKLOAD SEED
import { writeFileSync } from 'node:fs';
import { createRandom, createRenderer, encodePng, type Frame, type RendererOptions, type Scene } from 'ckrender';
import { timed } from '../support/pictures.ts';
import { picturePath, type Contender } from './contender.ts';
import { llvmpipe } from './llvmpipe.ts';
import { skia } from './skia.ts';
import { FRAMES, HEIGHT, WIDTH, WORKLOADS } from './workloads.ts';

export interface Measurement {
  /** The median frame. */
  readonly milliseconds: number;
  /** The mean over the timed frames, from 0 to 1. It is 0 for a peer, which does not say. */
  readonly serialShare: number;
}

/** Warming up repeats the first frames, so each timed frame is one that the renderer has not seen. */
const WARM_UP = { frames: 7, milliseconds: 1000 };
const TIMED_FRAMES = FRAMES - WARM_UP.frames;

async function ckrender(scene: Scene, options?: RendererOptions): Promise<Contender> {
  const renderer = await createRenderer(options);
  let frame: Frame | undefined;
  return {
    async draw(time) {
      frame = await renderer.render(scene, { time, into: frame });
      const { update, culling, total } = frame.stats.milliseconds;
      return (update + culling) / total;
    },
    finish: async () => frame!.pixels,
  };
}

const RENDERERS = { llvmpipe, skia, ckrender, 'ckrender-1': (scene: Scene) => ckrender(scene, { threads: 1 }) };
export type RendererName = keyof typeof RENDERERS;

const [name, workload, seed] = process.argv.slice(2);
const contender = await RENDERERS[name as RendererName](WORKLOADS[workload].build(createRandom(Number(seed))));

// The first frame compiles and uploads, and could use up the whole warm-up by itself.
await contender.draw(0);
const warmAt = performance.now() + WARM_UP.milliseconds;
for (let frame = 1; performance.now() < warmAt; frame++) await contender.draw(frame % WARM_UP.frames);

let [frame, serialShare] = [WARM_UP.frames, 0];
const { milliseconds } = await timed(TIMED_FRAMES, async () => {
  serialShare += ((await contender.draw(frame++)) ?? 0) / TIMED_FRAMES;
});

const pixels = await contender.finish();
writeFileSync(picturePath(workload, name), await encodePng({ width: WIDTH, height: HEIGHT, pixels }));
console.log(JSON.stringify({ milliseconds, serialShare } satisfies Measurement));
