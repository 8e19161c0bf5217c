import {
  chmodSync,
  closeSync,
  mkdirSync,
  open,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFile,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../errors.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  EISDIR: 'it is a folder',
  EEXIST: 'a part of its path is a file, not a folder',
  ENOTDIR: 'a part of its path is a file, not a folder',
  ENAMETOOLONG: 'its name is too long',
};

/** Undefined where it fails. */
function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** Half-written files, which must not outlive the process. */
const drafts = new Set<string>();

function removeDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true });
}

/** A program that handles the signal itself decides whether to end; its `exit` event then tidies up. */
function endOnSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  removeDrafts();
  process.off(signal, endOnSignal);
  process.kill(process.pid, signal);
}

function watchProcess(method: 'prependListener' | 'off'): void {
  const emitter: NodeJS.EventEmitter = process;
  emitter[method]('exit', removeDrafts);
  for (const signal of SIGNALS) emitter[method](signal, endOnSignal);
}

/** Lends `use` an unused name beside `target`, and removes whatever has that name if `use` does not finish. */
async function withDraft(target: string, use: (draft: string) => Promise<void>): Promise<void> {
  const draft = join(dirname(target), `.ckrender-${process.pid}-${process.hrtime.bigint()}-${drafts.size}.tmp`);
  if (drafts.size === 0) watchProcess('prependListener');
  drafts.add(draft);
  try {
    await use(draft);
  } catch (error) {
    attempt(() => rmSync(draft, { force: true })); // The first failure is the one to report.
    throw error;
  } finally {
    drafts.delete(draft);
    if (drafts.size === 0) watchProcess('off');
  }
}

/**
 * Writes a file, making its folders, so that it is either the old one or the whole new one whatever happens midway.
 * A symbolic link is followed, and a device or a pipe is written directly.
 */
export async function replaceFile(path: string, data: Uint8Array | string | AsyncIterable<Uint8Array>): Promise<void> {
  // Only the steps that can take long leave the calling thread, as each trip costs more than one of the others.
  async function checked<T>(step: () => T | Promise<T>): Promise<T> {
    try {
      return await step();
    } catch (cause) {
      const { code = '', message } = cause as NodeJS.ErrnoException;
      throw new InputError({ file: path, problem: `it cannot be written: ${CAUSES[code] ?? message}` }, { cause });
    }
  }
  async function write(file: number): Promise<void> {
    try {
      const parts = typeof data === 'string' || data instanceof Uint8Array ? [data] : data;
      for await (const part of parts) await checked(() => promisify(writeFile)(file, part));
    } finally {
      await checked(() => closeSync(file));
    }
  }

  const old = attempt(() => statSync(path));
  if (old && !old.isFile()) return write(await checked(() => promisify(open)(path, 'w')));
  const target = old ? realpathSync.native(path) : path;
  if (!old) await checked(() => mkdirSync(dirname(target), { recursive: true }));
  await withDraft(target, async (draft) => {
    await write(await checked(() => openSync(draft, 'wx')));
    if (old) attempt(() => chmodSync(draft, old.mode)); // Some disks have no permissions to keep.
    await checked(() => renameSync(draft, target));
  });
}
