import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { createRenderer, renderToPng, Scene } from '../../src/index.ts';
import { scratchFolder } from '../support/scratch.ts';

function tallScene() {
  const scene = new Scene({ viewport: [1000, 9000], background: 'transparent' });
  scene.add({ mesh: 'quad', color: '#ff800080', scale: [300, 8500], rotation: 3 });
  return scene;
}

test('a picture that is written in bands equals the frame', async () => {
  await using renderer = await createRenderer();
  const path = join(scratchFolder(), 'tall.png');
  const heights = [];
  await renderToPng(renderer, tallScene(), path, { onDrawn: (band) => heights.push(band.height) });
  const { pixels } = await renderer.render(tallScene());
  expect(heights.length).toBeGreaterThan(1);
  expect(PNG.sync.read(readFileSync(path)).data.equals(Buffer.from(pixels.buffer))).toBe(true);
});

test('cancelling midway leaves the old file', async () => {
  await using renderer = await createRenderer();
  const folder = scratchFolder({ 'tall.png': 'old' });
  const controller = new AbortController();
  const options = { signal: controller.signal, onDrawn: () => controller.abort() };
  await expect(renderToPng(renderer, tallScene(), join(folder, 'tall.png'), options)).rejects.toThrow(/abort/i);
  expect([readdirSync(folder), readFileSync(join(folder, 'tall.png'), 'utf8')]).toEqual([['tall.png'], 'old']);
});
