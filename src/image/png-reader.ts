import { PNG } from 'pngjs';
import { checkClaimedSize, damaged, type SizeLimit } from './image-checks.ts';
import type { Image } from './image.ts';
import { parsePng } from './png-parser.ts';

export async function decodePng(bytes: Buffer, file: string, limit: SizeLimit): Promise<Image> {
  checkClaimedSize(file, parsePng(bytes, file), limit);
  try {
    const { width, height, data } = PNG.sync.read(bytes.subarray(0, bytes.lastIndexOf('IEND') + 8));
    return { width, height, pixels: new Uint32Array(new Uint8Array(data).buffer) };
  } catch (error) {
    throw damaged(file, 'PNG', (error as Error).message);
  }
}
