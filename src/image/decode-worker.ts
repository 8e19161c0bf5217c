import { parentPort } from 'node:worker_threads';
import { InputError, type Fault } from '../errors.ts';
import type { Image } from './image.ts';
import { openImage, type ImageFile } from './open-image.ts';

export type DecodeReply = { readonly image: Image } | { readonly fault: Fault };

parentPort!.on('message', async (file: ImageFile) => {
  try {
    const image = await (await openImage(file)).decode();
    parentPort!.postMessage({ image } satisfies DecodeReply, [image.pixels.buffer as ArrayBuffer]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    parentPort!.postMessage({ fault: error.fault } satisfies DecodeReply);
  }
});
