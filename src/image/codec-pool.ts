import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError } from '../errors.ts';
import type { CodecReply } from './codec-worker.ts';
import { runCodec, type CodecJob } from './codecs.ts';
import type { Image } from './image.ts';
import type { Size } from './pixels.ts';

/** A smaller picture is decoded in about the time that a worker takes to start. */
const LEAST_PIXELS_FOR_A_WORKER = 1_000_000;
const WORKER_URL = new URL(`./codec-worker${extname(import.meta.url)}`, import.meta.url);

const queue: { job: CodecJob; result: PromiseWithResolvers<Image> }[] = [];
let workers = 0;

async function ask(worker: Worker, job: CodecJob): Promise<Image> {
  const bytes = new Uint8Array(job.bytes); // Posting a view would copy the whole file that it is a part of.
  worker.postMessage({ ...job, bytes }, [bytes.buffer]);
  const [reply] = (await once(worker, 'message')) as [CodecReply];
  if ('fault' in reply) throw new InputError(reply.fault);
  return reply.image;
}

async function drainQueue(): Promise<void> {
  workers++;
  let worker: Worker | undefined;
  for (let next = queue.shift(); next; next = queue.shift()) {
    try {
      worker ??= new Worker(WORKER_URL, { execArgv: [] });
      next.result.resolve(await ask(worker, next.job));
    } catch (error) {
      next.result.reject(error);
      void worker?.terminate();
      worker = undefined;
    }
  }
  workers--;
  await worker?.terminate();
}

/** Decodes a small picture at once, and a large one in a worker, of which there is at most one for each core. */
export function scheduleCodec(job: CodecJob, { width, height }: Size): Promise<Image> {
  if (width * height < LEAST_PIXELS_FOR_A_WORKER) return runCodec(job);
  const result = Promise.withResolvers<Image>();
  queue.push({ job, result });
  if (workers < availableParallelism()) void drainQueue();
  return result.promise;
}
