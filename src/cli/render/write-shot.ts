import { InputError } from '../../errors.ts';
import type { Image } from '../../image/image.ts';
import { pngChunks } from '../../image/png-writer.ts';
import { replaceFile } from '../../image/replace-file.ts';
import type { PictureSource } from '../../output/picture-source.ts';
import { writeEach } from '../../output/sequence.ts';
import { standardOutput } from '../messages.ts';
import type { OverwriteGuard } from './overwrite-guard.ts';
import { STANDARD_OUTPUT, type Plan, type Shot } from './plan.ts';

type Chunks = AsyncIterable<Uint8Array>;

/** Draws and writes all of a shot's frames. */
export async function writeShot(pictures: PictureSource, shot: Shot, plan: Plan, guard: OverwriteGuard): Promise<void> {
  const { format, numbered, frameCount, fps } = plan;
  const write = (index: number, chunks: Chunks): Promise<void> => {
    const path = shot.pathOf(index);
    return path === STANDARD_OUTPUT ? writeStandardOutput(chunks) : replaceFile(path, guarded(path, chunks, guard));
  };
  const encode = (bands: AsyncIterable<Image>): Chunks =>
    format === 'raw' ? rawChunks(bands) : pngChunks(pictures, bands, { opaque: pictures.opaque });

  if (format === 'apng') {
    const { apngChunks } = await import('../../image/apng-writer.ts');
    const { width, height } = pictures;
    await write(0, apngChunks({ width, height, frameCount, fps }, pictures.frames(plan.times())));
  } else if (numbered || frameCount === 1 || shot.pathOf(0) === STANDARD_OUTPUT) {
    await writeEach(pictures, plan.times(), (bands, index) => write(index, encode(bands)), !numbered);
  } else await write(0, rawChunks(allBands(pictures, plan.times())));
}

async function* allBands(pictures: PictureSource, times: Iterable<number>): AsyncIterable<Image> {
  for (const time of times) yield* pictures.bands(time);
}

async function* rawChunks(bands: AsyncIterable<Image>): Chunks {
  for await (const { pixels } of bands) yield new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
}

/** A streamed world reads files while it is drawn, so the last moment before the old file goes is checked too. */
async function* guarded(path: string, chunks: Chunks, guard: OverwriteGuard): Chunks {
  yield* chunks;
  guard.check(path);
}

async function writeStandardOutput(chunks: Chunks): Promise<void> {
  for await (const chunk of chunks) {
    // A chunk may be a view of a frame, so the next is not asked for until this one has left.
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      standardOutput().write(chunk, done),
    );
    if (!error) continue;
    const problem =
      error.code === 'EPIPE' ? 'its reader closed it before the end' : `it cannot be written (${error.code})`;
    throw new InputError({ file: 'standard output', problem }, { cause: error });
  }
}
