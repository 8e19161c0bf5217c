// Each file is held to its own limits, but one small file can name any number of others. These bound their sum.
import { InputError } from '../errors.ts';
import type { SourceFile } from '../formats/assets.ts';
import { decodeImage } from '../image/decode.ts';
import type { Image } from '../image/image.ts';
import { inTurns } from '../in-turns.ts';
import { LIMITS } from '../limits.ts';

/** As many as Node has threads for inflating. */
const PICTURES_AT_ONCE = 4;

/** Decodes the pictures of one load. Those that have been dropped, as a streamed world's are, no longer count. */
export function budgetedDecoder(): (file: SourceFile) => Promise<Image> {
  const inTurn = inTurns(PICTURES_AT_ONCE);
  let decoded: WeakRef<Uint32Array>[] = [];
  let texels = 0;
  return ({ bytes, path }) =>
    inTurn(async () => {
      if (texels > LIMITS.modelTexturePixels) {
        decoded = decoded.filter((pixels) => pixels.deref());
        texels = decoded.reduce((sum, pixels) => sum + pixels.deref()!.length, 0);
      }
      if (texels > LIMITS.modelTexturePixels) {
        const problem = `the pictures before it pass the limit of ${LIMITS.modelTexturePixels} pixels together`;
        throw new InputError({ file: path, problem, fix: 'Use fewer or smaller textures' });
      }
      const image = await decodeImage(bytes, path);
      decoded.push(new WeakRef(image.pixels));
      texels += image.pixels.length;
      return image;
    });
}

function bytesInUse(): number {
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Reads the meshes and models of the scene file at `path` one by one, for as long as the process has not grown too far. */
export function budgetedReading(path: string): <T>(read: () => Promise<T>) => Promise<T> {
  const inTurn = inTurns(1);
  let start: number | undefined;
  return (read) =>
    inTurn(async () => {
      const used = bytesInUse();
      if (used - (start ??= used) <= LIMITS.sceneBytes) return read();
      const problem = `its meshes and models take more memory than the limit of ${LIMITS.sceneBytes} bytes`;
      throw new InputError({
        file: path,
        problem,
        fix: 'Declare each file once, and place it as often as it is needed',
      });
    });
}
