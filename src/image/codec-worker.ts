import { parentPort } from 'node:worker_threads';
import { InputError, type Fault } from '../errors.ts';
import { runCodec, type CodecJob } from './codecs.ts';
import type { Image } from './image.ts';

export type CodecReply = { readonly image: Image } | { readonly fault: Fault };

parentPort!.on('message', async (job: CodecJob) => {
  try {
    const image = await runCodec(job);
    parentPort!.postMessage({ image } satisfies CodecReply, [image.pixels.buffer as ArrayBuffer]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    parentPort!.postMessage({ fault: error.fault } satisfies CodecReply);
  }
});
