// The engine's figures: `node bench/engine.ts [streaming] [shaders] [sprites] [preview]`. The last needs Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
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
} from 'ckrender';
import { defineShader, vec4 } from 'ckrender/shader';

const fromRoot = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const ms = (values: number[]) => `${median(values).toFixed(2)} ms`;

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
        const cells = new Uint32Array(chunk * chunk).map(() => 1 + 64 * random());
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
  console.log(`streaming: ${frames} frames, ${loads} chunks, ${ms(times)} a frame`);
  console.log(`  resident MB after each fifth: ${resident.join(', ')}; peak ${peak} (goal: under 200)`);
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
    console.log(`shaders: ${name} ${ms(times[0])}, imitation ${ms(times[1])}: ${ratio} times (goal: 1.2)`);
  }
}

/** 100,000 sprites that all move in every step, of which about 1,000 are in view. */
async function sprites() {
  await using renderer = await createRenderer();
  for (const style of ['one loop', 'a behavior each']) {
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
        const { transform } = spawn(
          scene,
          look,
          style === 'one loop' ? undefined : (self) => self.transform.translate(dx, dy),
        );
        return { transform, dx, dy };
      });
      return style === 'one loop'
        ? { scene, update: () => movers.forEach(({ transform, dx, dy }) => transform.translate(dx, dy)) }
        : scene;
    });
    const stats = [];
    let frame;
    for (let n = 0; n < 200; n++) {
      frame = await renderer.render(game, { time: n / 60, into: frame });
      if (n >= 40) stats.push({ ...frame.stats.milliseconds });
    }
    const [update, culling] = [stats.map((one) => one.update), stats.map((one) => one.culling)];
    const both = ms(stats.map((one) => one.update + one.culling));
    console.log(
      `sprites, ${style}: update ${ms(update)}, culling ${ms(culling)}, both ${both} (goal: 10); ${frame!.stats.objectsDrawn} drawn`,
    );
  }
}

/** Counts the frames that headless Chromium puts on its canvas while a key is held. */
async function preview() {
  const { launchChromium } = await import('../test/support/chromium.ts');
  const command = [fromRoot('bin/ckrender.js'), 'preview', fromRoot('examples/follow.scene.ts')];
  await using browser = await launchChromium();
  using server = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'inherit'] });
  const page = await browser.newPage();
  await page.goto(/http\S+/.exec(String(await once(server.stdout, 'data')))![0]);
  await page.waitForTimeout(2000);
  await page.keyboard.down('ArrowRight');
  const rate = await page.evaluate(async (seconds) => {
    const context = document.querySelector('canvas')!.getContext('2d')!;
    const put = context.putImageData.bind(context);
    let frames = 0;
    context.putImageData = (image: ImageData) => (frames++, put(image, 0, 0));
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    return (1000 * frames) / (performance.now() - start);
  }, 5);
  console.log(`preview of 9-1 at 800×600: ${rate.toFixed(1)} frames a second (goal: 60, the display's rate)`);
}

const BENCHMARKS: Record<string, () => Promise<void>> = { streaming, shaders, sprites, preview };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
// Each has a process of its own, so that its memory and its compiled code are its own too.
if (chosen.length === 1) await BENCHMARKS[chosen[0]]();
else for (const name of chosen) execFileSync(process.execPath, [import.meta.filename, name], { stdio: 'inherit' });
