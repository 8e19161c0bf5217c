import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError } from '../errors.ts';
import type { DecodeReply } from './decode-worker.ts';
import type { Image } from './image.ts';
import type { ImageFile } from './open-image.ts';

const WORKER_URL = new URL(`./decode-worker${extname(import.meta.url)}`, import.meta.url);

const queue: { file: ImageFile; result: PromiseWithResolvers<Image> }[] = [];
let workers = 0;

async function ask(worker: Worker, file: ImageFile): Promise<Image> {
  const bytes = new Uint8Array(file.bytes); // Posting a view would copy the whole file that it is a part of.
  worker.postMessage({ path: file.path, bytes }, [bytes.buffer]);
  const [reply] = (await once(worker, 'message')) as [DecodeReply];
  if ('fault' in reply) throw new InputError(reply.fault);
  return reply.image;
}

async function drainQueue(): Promise<void> {
  workers++;
  let worker: Worker | undefined;
  for (let next = queue.shift(); next; next = queue.shift()) {
    try {
      worker ??= new Worker(WORKER_URL, { execArgv: [] });
      next.result.resolve(await ask(worker, next.file));
    } catch (error) {
      next.result.reject(error);
      void worker?.terminate();
      worker = undefined;
    }
  }
  workers--;
  await worker?.terminate();
}

/** There is at most one worker for each core. The picture's size must have been checked. */
export function decodeInWorker(file: ImageFile): Promise<Image> {
  const result = Promise.withResolvers<Image>();
  queue.push({ file, result });
  if (workers < availableParallelism()) void drainQueue();
  return result.promise;
}
