import { allInOrder } from '../all-in-order.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { checkClaimedSize, TEXTURE_LIMIT, type OpenedImage } from './image-checks.ts';
import type { Image } from './image.ts';
import { openImage, type ImageFile } from './open-image.ts';

/** Less work than this, in pixels of JPEG, is done in about the time that workers take to start and share it. */
const LEAST_WORK_FOR_WORKERS = 3_000_000;

/** Pictures that are asked for one by one, but at the same time, count together. */
let workUnderWay = 0;

async function decodeOpened(files: readonly ImageFile[], pictures: readonly OpenedImage[]): Promise<Image[]> {
  const work = pictures.reduce((sum, { width, height, effort }) => sum + width * height * effort, 0);
  workUnderWay += work;
  try {
    if (workUnderWay < LEAST_WORK_FOR_WORKERS) return await allInOrder(pictures.map((picture) => picture.decode()));
    const { decodeInWorker } = await import('./decode-pool.ts');
    return await allInOrder(files.map(decodeInWorker));
  } finally {
    workUnderWay -= work;
  }
}

/**
 * Reads a PNG, JPEG or WebP, known by its content; `file` is for messages. The pixels are as they are stored: colour
 * profiles, gamma and EXIF orientation are ignored.
 */
export async function decodeImage(bytes: Uint8Array, file = 'picture', limit = TEXTURE_LIMIT): Promise<Image> {
  const opened = await openImage({ bytes, path: file });
  checkClaimedSize(file, opened, limit);
  const [image] = await decodeOpened([{ bytes, path: file }], [opened]);
  return image;
}

/** Decodes pictures side by side, once their headers show that they fit the limits together. */
export async function decodeImages(files: readonly ImageFile[]): Promise<Image[]> {
  const pictures: OpenedImage[] = [];
  let pixels = 0;
  for (const { bytes, path } of files) {
    const opened = await openImage({ bytes, path });
    checkClaimedSize(path, opened, TEXTURE_LIMIT);
    pixels += opened.width * opened.height;
    if (pixels > LIMITS.modelTexturePixels) {
      const limit = LIMITS.modelTexturePixels.toLocaleString('en');
      const problem = `with it, the pictures pass the limit of ${limit} pixels together`;
      throw new InputError({ file: path, problem, fix: 'Use fewer or smaller textures' });
    }
    pictures.push(opened);
  }
  return decodeOpened(files, pictures);
}
