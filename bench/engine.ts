// The engine's figures: `node bench/engine.ts [streaming] [shaders] [sprites] [preview]`. The last needs Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import {
  chunkGrid,
  ChunkStream,
  createRandom,
  createRenderer,
  GameObject,
  PerspectiveCamera,
  Scene,
  startGame,
  Texture,
  TileMap,
  Tileset,
  type Behavior,
} from 'ckrender';
import { defineShader, vec4 } from 'ckrender/shader';
import { median } from './support/median.ts';

const fromRoot = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const ms = (values: number[]) => `${median(values).toFixed(1)} ms`;
const row = (figure: string, measured: string, goal: string, detail: string) =>
  console.log(figure.padEnd(40) + measured.padEnd(12) + goal.padEnd(14) + detail);

function speckled(side: number): Texture {
  const random = createRandom(1);
  return new Texture({
    width: side,
    height: side,
    pixels: new Uint32Array(side * side).map(() => 0xff000000 + random() * 0xffffff),
  });
}

/** Crosses 100,000 × 100,000 tiles from corner to corner at 1920×1080, drawing every tile on the way. */
async function streaming() {
  const [tiles, tile, chunk, frames] = [100_000, 16, 32, 6250];
  let loads = 0;
  const game = await startGame(() => {
    const scene = new Scene({ viewport: [1920, 1080] });
    scene.resources.tilesets.set('ground', Tileset.fromAtlas(speckled(128), { tileSize: [tile, tile] }));
    const chunks = chunkGrid({
      size: [chunk * tile, chunk * tile],
      count: [tiles / chunk, tiles / chunk],
      load(column, row) {
        const random = createRandom(column * 4096 + row);
        const cells = new Uint32Array(chunk * chunk);
        for (let i = 0; i < cells.length; i++) cells[i] = 1 + 64 * random();
        loads++;
        return new GameObject({
          tilemap: new TileMap({ tileset: 'ground', columns: chunk, origin: [column * chunk, row * chunk], cells }),
        });
      },
    });
    scene.streams.push(new ChunkStream({ parent: scene.root, chunks }));
    const stride = (tiles * tile) / frames;
    return { scene, update: () => scene.camera.transform.translate(stride, -stride) };
  });

  await using renderer = await createRenderer();
  const [times, resident]: number[][] = [[], []];
  let frame;
  for (let n = 1; n <= frames; n++) {
    frame = await renderer.render(game, { time: n / 60, into: frame });
    times.push(frame.stats.milliseconds.total);
    if (n % (frames / 5) === 0) resident.push(Math.round(process.memoryUsage.rss() / 1e6));
  }
  const peak = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
  const detail = `${resident.join(', ')} MB after each fifth; ${loads} chunks; ${ms(times)} a frame`;
  row('Crossing 100,000² tiles: peak memory', `${peak} MB`, 'under 200 MB', detail);
}

/** Built-in shaders against imitations that do their own sampling, in alternate frames. */
async function shaders() {
  const imitations = {
    unlit: defineShader({ fragment: ({ texture, uv, tint }) => texture!.sample(uv).mul(tint) }),
    lambert: defineShader({
      fragment({ texture, uv, tint, normal, lights }) {
        const albedo = texture!.sample(uv).mul(tint);
        const direct = lights.sum((light) => light.color.mul(normal.dot(light.direction).max(0)));
        return vec4(albedo.rgb.mul(direct.add(lights.ambient)), albedo.a);
      },
    }),
  };
  const texture = new Texture(speckled(64).image, { filter: 'linear' });
  function crowd(name: keyof typeof imitations, shader: string): Scene {
    const lit = name === 'lambert';
    const scene = new Scene({
      camera: lit ? new PerspectiveCamera({ position: [0, 0, 900], lookAt: [0, 0, 0] }) : undefined,
      viewport: [1920, 1080],
      lights: [
        { type: 'ambient', intensity: 0.3 },
        { type: 'directional', direction: [1, -2, -3] },
      ],
    });
    scene.resources.textures.set('speckled', texture);
    scene.resources.shaders.set('imitation', imitations[name]);
    const random = createRandom(2);
    const within = (size: number) => size * (random() - 0.5);
    for (let i = 0; i < 2000; i++) {
      const rotation = lit ? { yaw: within(360), pitch: within(360) } : within(360);
      const position = [within(1920), within(1080), within(400)] as const;
      scene.add({
        mesh: lit ? 'cube' : 'quad',
        texture: 'speckled',
        color: 'wheat',
        shader,
        position,
        rotation,
        scale: 50,
      });
    }
    return scene;
  }

  await using renderer = await createRenderer();
  for (const name of ['lambert', 'unlit'] as const) {
    const scenes = [crowd(name, name), crowd(name, 'imitation')];
    const times: number[][] = [[], []];
    let frame;
    for (let n = 0; n < 120; n++) {
      frame = await renderer.render(scenes[n % 2], { into: frame });
      if (n >= 20) times[n % 2].push(frame.stats.milliseconds.total);
    }
    const ratio = (median(times[1]) / median(times[0])).toFixed(2);
    row(`Custom shader against ${name}`, `${ratio}×`, 'within 1.2×', `${ms(times[1])} against ${ms(times[0])}`);
  }
}

/** 100,000 sprites that all move in every step, of which about 1,000 are in view. */
async function sprites() {
  await using renderer = await createRenderer();
  for (const style of ['one loop', 'a behavior each', 'turning too']) {
    const game = await startGame(({ spawn }) => {
      const scene = new Scene({ viewport: [1920, 1080] });
      scene.resources.textures.set('sprite', speckled(16));
      const random = createRandom(3);
      const within = (size: number) => size * (random() - 0.5);
      const movers = Array.from({ length: 100_000 }, () => {
        const [dx, dy] = [within(4), within(4)];
        const look = {
          mesh: 'quad',
          texture: 'sprite',
          scale: 16,
          position: [within(19_200), within(10_800)] as const,
        };
        const behavior: Behavior = (self) => self.transform.translate(dx, dy);
        return { transform: spawn(scene, look, style === 'a behavior each' ? behavior : undefined).transform, dx, dy };
      });
      function update() {
        for (const { transform, dx, dy } of movers) {
          transform.translate(dx, dy);
          if (style === 'turning too') transform.rotate(dx);
        }
      }
      return style === 'a behavior each' ? scene : { scene, update };
    });
    const stats = [];
    let frame;
    for (let n = 0; n < 200; n++) {
      frame = await renderer.render(game, { time: n / 60, into: frame });
      if (n >= 40) stats.push({ ...frame.stats.milliseconds });
    }
    const [update, culling] = [stats.map((one) => one.update), stats.map((one) => one.culling)];
    const both = ms(stats.map((one) => one.update + one.culling));
    const detail = `update ${ms(update)}, culling ${ms(culling)}; ${frame!.stats.objectsDrawn} drawn`;
    row(`100,000 moving sprites, ${style}`, both, style === 'turning too' ? '' : 'under 10 ms', detail);
  }
}

/** Runs in the page: holds a key, and counts the frames that are put on the canvas. */
async function framesPerSecond() {
  const context = document.querySelector('canvas')!.getContext('2d')!;
  const put = context.putImageData.bind(context);
  let frames = 0;
  context.putImageData = (image: ImageData) => (frames++, put(image, 0, 0));
  document.body.dispatchEvent(new KeyboardEvent('keydown', { code: 'ArrowRight', bubbles: true }));
  const start = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 5000));
  return (1000 * frames) / (performance.now() - start);
}

async function preview() {
  const { launchChromium } = await import('../test/support/chromium.ts');
  const command = [fromRoot('bin/ckrender.js'), 'preview', fromRoot('examples/follow.scene.ts')];
  await using browser = await launchChromium();
  using server = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;

  // A page of Playwright's own keeps a copy of every response, which costs more than drawing the frame.
  const devTools = await browser.newBrowserCDPSession();
  const { targetId } = await devTools.send('Target.createTarget', { url });
  const { sessionId } = await devTools.send('Target.attachToTarget', { targetId, flatten: false });
  await sleep(3000);
  const params = { expression: `(${framesPerSecond})()`, awaitPromise: true };
  const answer = once(devTools, 'Target.receivedMessageFromTarget');
  const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params });
  await devTools.send('Target.sendMessageToTarget', { sessionId, message });
  const rate = JSON.parse((await answer)[0].message).result.result.value;
  row(
    'Preview of exercise 9-1',
    `${rate.toFixed(1)} fps`,
    '60 fps',
    '800×600 in headless Chromium, whose display has 60',
  );
}

const BENCHMARKS: Record<string, () => Promise<void>> = { streaming, shaders, sprites, preview };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (chosen.length === 1) await BENCHMARKS[chosen[0]]();
else {
  row('Figure', 'Measured', 'Goal', 'Detail');
  // Each has a process of its own, so that its memory and its compiled code are its own too.
  for (const name of chosen) execFileSync(process.execPath, [import.meta.filename, name], { stdio: 'inherit' });
}
