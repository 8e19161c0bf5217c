import type { Image } from '../image/image.ts';
import type { PictureSource } from './picture-source.ts';

/**
 * Hands `write` the picture at each time, as bands, and draws the next picture while it works.
 * With `inOrder`, one call of `write` ends before the next starts.
 */
export async function writeEach(
  pictures: PictureSource,
  times: Iterable<number>,
  write: (bands: AsyncIterable<Image>, index: number) => Promise<void>,
  inOrder: boolean,
): Promise<void> {
  const writing: Promise<void>[] = [];
  let index = 0;
  try {
    for (const time of times) {
      if (pictures.banded) {
        await write(pictures.bands(time), index++);
        continue;
      }
      if (writing.length === 2) await writing.shift();
      const frame = await pictures.draw(time);
      if (inOrder) await writing[0];
      const written = write(only(frame), index++).finally(() => pictures.release(frame));
      written.catch(() => {}); // It is awaited later, and must not count as unhandled until then.
      writing.push(written);
    }
    await Promise.all(writing);
  } finally {
    await Promise.allSettled(writing);
  }
}

async function* only(image: Image): AsyncIterable<Image> {
  yield image;
}
