import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createRenderer, Scene } from '../../src/index.ts';
import { createBusyRenderer, draw, expectSamePixels } from '../pipeline/drawing.ts';
import { rich3D } from '../pipeline/rich-scenes.ts';
import { createDice } from '../reference/seeds.ts';
import { PROJECT, run } from '../support/command.ts';

/** Coats of paint over a large picture: 2 million blends for each. */
function laborious(coats) {
  const scene = new Scene({ viewport: [2000, 1000] });
  for (let i = 0; i < coats; i++)
    scene.add({ mesh: 'quad', color: '#ff800040', blend: 'soft-light', scale: 3000, rotation: i });
  return scene;
}

/** Far more than any of these tests waits for. */
const ENDLESS = laborious(2000);
const { scene: SAMPLE } = rich3D(createDice(1));

const expectWorking = async (renderer) => expectSamePixels(await renderer.render(SAMPLE), await draw(SAMPLE));

async function turnEventLoop(turns) {
  for (let turn = 0; turn < turns; turn++) await setImmediate();
}

/** The workers that start from now on. */
function watchWorkers() {
  const workers = [];
  const note = (worker) => workers.push(worker);
  process.on('worker', note);
  onTestFinished(() => void process.off('worker', note));
  return workers;
}

test.for([1, 3])('on %d threads, the event loop turns during a long frame, and a signal ends it', async (threads) => {
  await using renderer = await (threads > 1 ? createBusyRenderer(threads) : createRenderer({ threads }));
  const [controller, reason] = [new AbortController(), new Error('enough')];
  const frame = renderer.render(ENDLESS, { signal: controller.signal });
  const queued = renderer.render(SAMPLE);
  await turnEventLoop(5);
  controller.abort(reason);
  await expect(frame).rejects.toBe(reason);
  expectSamePixels(await queued, await draw(SAMPLE));
  await expect(renderer.render(SAMPLE, { signal: controller.signal })).rejects.toBe(reason);
  await expectWorking(renderer);
});

test("a worker's crash fails the frame, and the renderer recovers", async () => {
  const workers = watchWorkers();
  await using renderer = await createBusyRenderer(2);
  const failure = expect(renderer.render(ENDLESS)).rejects.toThrow(/thread|worker/);
  await turnEventLoop(5);
  await Promise.all([workers[0].terminate(), failure]);
  await expectWorking(renderer);
});

test("a worker's death between frames spoils none", async () => {
  const workers = watchWorkers();
  await using renderer = await createBusyRenderer(3);
  await workers[0].terminate();
  await expectWorking(renderer);
});

test.runIf(availableParallelism() > 1)(
  'a worker that boots while its starter is held up has every kernel',
  async () => {
    let workers = 0;
    // This is called inside the constructor of `Worker`.
    const holdUp = () => workers++ === 0 && Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000);
    subscribe('worker_threads', holdUp);
    onTestFinished(() => void unsubscribe('worker_threads', holdUp));
    await using renderer = await createRenderer();
    const scene = laborious(40);
    expectSamePixels(await renderer.render(scene), await draw(scene));
    expect(workers).toBeGreaterThan(0);
  },
);

test('disposing lets a frame in progress settle, ends the workers, and refuses further frames', async () => {
  const workers = watchWorkers();
  const renderer = await createBusyRenderer(3);
  const frame = renderer.render(SAMPLE);
  await Promise.all([renderer.dispose(), renderer.dispose()]);
  expectSamePixels(await frame, await draw(SAMPLE));
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
  await expect(renderer.render(SAMPLE)).rejects.toThrow('disposed');
});

test('one thread, or a small picture by default, starts no worker', async () => {
  const workers = watchWorkers();
  await using single = await createRenderer({ threads: 1 });
  await using automatic = await createRenderer();
  await single.render(laborious(2));
  await automatic.render(new Scene({ viewport: [64, 64] }));
  await setImmediate();
  expect(workers).toEqual([]);
});

test('a renderer keeps the process alive for its frames, and no longer', async () => {
  const script = `
    import { createRenderer, Scene } from 'ckrender';
    const scene = new Scene({ viewport: [2000, 1000] });
    for (let i = 0; i < 20; i++) scene.add({ mesh: 'quad', opacity: 0.5, scale: 3000 });
    createRenderer({ threads: 3 }).then(async (renderer) => {
      while ((await renderer.render(scene)).stats.threads < 2);
      console.log('drawn');
    });`;
  const result = await run(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: PROJECT,
    timeout: 60_000,
  });
  expect(result).toMatchObject({ status: 0, stdout: 'drawn\n', stderr: '' });
});
