import { pngChunks } from '../image/png-writer.ts';
import { replaceFile } from '../image/replace-file.ts';
import type { Renderer } from '../renderer/renderer.ts';
import type { Scene } from '../scene/scene.ts';
import { PictureSource, type PictureOptions } from './picture-source.ts';

/** Renders a scene into a PNG file, which is replaced atomically. A large picture is drawn in bands, in flat memory. */
export async function renderToPng(
  renderer: Renderer,
  scene: Scene,
  path: string,
  options: PictureOptions = {},
): Promise<void> {
  const pictures = new PictureSource(renderer, scene, options);
  await replaceFile(path, pngChunks(pictures, pictures.bands(options.time), { opaque: pictures.opaque }));
}
