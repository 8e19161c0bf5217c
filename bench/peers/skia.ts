// Skia's CPU backend, through @napi-rs/canvas.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { encodePng, mat4, type Mat4, type Region, type Scene } from 'ckrender';
import { CACHE, type Contender } from './contender.ts';
import { shotsOf } from './shots.ts';
import { ART, HEIGHT, WIDTH } from './workloads.ts';

const PACKAGE = '@napi-rs/canvas';
export const SKIA_ADVICE = `run \`npm install --prefix ${CACHE} ${PACKAGE}\``;

export function installSkia(): void {
  if (existsSync(join(CACHE, 'node_modules', PACKAGE))) return;
  execSync(`npm install --prefix . --ignore-scripts ${PACKAGE}`, { cwd: CACHE, stdio: 'pipe' });
}

const CLIP_TO_CANVAS = mat4.fromColumns([WIDTH / 2, 0, 0], [0, -HEIGHT / 2, 0], [0, 0, 1], [WIDTH / 2, HEIGHT / 2, 0]);

/** A canvas's y points down, so this also mirrors what the matrix acts on. */
const canvasTransform = (m: Mat4) => [m[0], m[1], -m[4], -m[5], m[12], m[13]] as const;

export async function skia(scene: Scene): Promise<Contender> {
  const { createCanvas, loadImage } = createRequire(join(CACHE, 'package.json'))(PACKAGE);
  const texture = scene.resources.textures.get(ART);
  const image: CanvasImageSource = await loadImage(await encodePng(texture.image));
  const context: CanvasRenderingContext2D = createCanvas(WIDTH, HEIGHT).getContext('2d');
  context.imageSmoothingEnabled = texture.filter !== 'nearest';
  context.fillStyle = `rgb(${scene.background.slice(0, 3).map((share) => Math.round(255 * share))})`;

  const frames = shotsOf(scene).map(({ toClip, pieces }) => {
    const view = mat4.multiply(CLIP_TO_CANVAS, toClip);
    // Calls into Skia are dear, so upright pieces share the camera's transform.
    const upright = pieces.every(({ toWorld }) => toWorld[1] === 0);
    const stamps = pieces.map(({ toWorld: m, region }) => {
      const target: Region = upright ? [m[12] - m[0] / 2, -m[13] - m[5] / 2, m[0], m[5]] : [-0.5, -0.5, 1, 1];
      const own = upright ? undefined : canvasTransform(mat4.multiply(view, m));
      return { boxes: [...region!, ...target] as const, own };
    });
    return { camera: canvasTransform(view), stamps };
  });

  return {
    draw(frame) {
      const { camera, stamps } = frames[frame];
      context.resetTransform();
      context.fillRect(0, 0, WIDTH, HEIGHT);
      context.setTransform(...camera);
      for (const { boxes, own } of stamps) {
        if (own) context.setTransform(...own);
        context.drawImage(image, ...boxes);
      }
      // The calls are only recorded until somebody asks for a pixel.
      context.getImageData(0, 0, 1, 1);
    },
    finish: async () => new Uint32Array(context.getImageData(0, 0, WIDTH, HEIGHT).data.buffer),
  };
}
