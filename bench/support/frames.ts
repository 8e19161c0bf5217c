import type { Frame, FrameStats, Renderer, RenderOptions, Scene } from 'ckrender';
import { medianBy } from './median.ts';

type Times = FrameStats['milliseconds'];

/** The times of the median frame, after a warm-up. The camera moves a little each frame. */
export async function steadyFrames(
  renderer: Renderer,
  scene: Scene,
  options?: RenderOptions,
  seconds = 0.5,
): Promise<Times> {
  const { transform } = scene.camera;
  const [x, y, z] = transform.position;
  const step = scene.camera.type === '2d' ? 1 : 0.001;
  let frame: Frame | undefined;
  async function drawForAWhile(): Promise<Times[]> {
    const times: Times[] = [];
    for (const end = performance.now() + 1000 * seconds; times.length < 5 || performance.now() < end;) {
      transform.position = [x + step * (times.length % 32), y, z];
      frame = await renderer.render(scene, { ...options, into: frame });
      times.push(frame.stats.milliseconds);
    }
    return times;
  }
  await drawForAWhile();
  const times = await drawForAWhile();
  transform.position = [x, y, z];
  return medianBy(times, ({ total }) => total);
}
