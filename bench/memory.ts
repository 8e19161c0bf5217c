// Frames at changing sizes, of scenes that are loaded and dropped, should hold memory flat.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom, createRenderer, loadScene, type Frame } from 'ckrender';

const FRAMES = 3000;
const FRAMES_A_SCENE = 4;
const files = globSync(join(import.meta.dirname, '../scenes/**/*.scene.json'));
const random = createRandom(3);
await using renderer = await createRenderer();
let frame: Frame | undefined;
const peaks: number[] = [];

for (let first = 0; first < FRAMES; first += FRAMES_A_SCENE) {
  const scene = await loadScene(files[Math.floor(random() * files.length)]);
  for (let time = 0; time < FRAMES_A_SCENE; time++) {
    const size = [1920, 1080].map((most) => Math.ceil(random() * most)) as [number, number];
    frame = await renderer.render(scene, { size, time, samples: 1, into: frame });
  }
  const part = Math.floor(first / 500);
  peaks[part] = Math.max(peaks[part] ?? 0, process.memoryUsage.rss());
}
console.log(`Most resident memory in each 500 frames: ${peaks.map((bytes) => Math.round(bytes / 1e6)).join(', ')} MB`);
