import { dirname, resolve } from 'node:path';
import { InputError, type Fault } from '../errors.ts';
import type { AssetKind, Assets, Referrer, SourceFile } from '../formats/assets.ts';
import type { Image } from '../image/image.ts';
import { diskFiles, memoryFiles, type FileSource } from './file-source.ts';
import { budgetedDecoder } from './memory-budgets.ts';
import { readReference } from './references.ts';

export interface AccessOptions {
  /** A folder outside which nothing is read, even through a symbolic link. Default: no bound. */
  readonly root?: string;
  /** Files by path, which take the place of the disk. */
  readonly files?: Readonly<Record<string, Uint8Array>>;
  /** Hears the absolute path of each file on disk that the load asks for, found or not. */
  readonly onFile?: (path: string) => void;
  /** Hears of what was wrong but could be drawn anyway. Default: `process.emitWarning`. */
  readonly onWarning?: (warning: InputError) => void;
}

const DATA_URI = /^data:[^,]*;base64,/i;
/** Longer than any system's paths. */
const LONGEST_REFERENCE = 1024;

export const fileSource = ({ root, files, onFile }: AccessOptions): FileSource =>
  files ? memoryFiles(files) : diskFiles(root, onFile);

/** File access for one load. It also reads `data:` URIs. */
export function createAssets(options: AccessOptions = {}): Assets {
  const { onWarning = (warning) => process.emitWarning(warning.message, 'ckrender') } = options;
  const source = fileSource(options);
  const decode = budgetedDecoder();
  // Weak, so that a streamed world does not keep the pictures of every map that it has passed.
  const decoded = new Map<string, WeakRef<Image>>();
  const decoding = new Map<string, Promise<Image>>();
  const warned = new Set<string>();

  function readNow(reference: string, from: Referrer, kind: AssetKind): SourceFile {
    const embedded = DATA_URI.exec(reference);
    if (embedded)
      return { path: `${from.file} (a data URI)`, bytes: Buffer.from(reference.slice(embedded[0].length), 'base64') };
    try {
      if (reference.length > LONGEST_REFERENCE) throw new InputError({ problem: 'is too long for a path' });
      return readReference(source, reference, dirname(from.file), kind);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { problem, fix } = error.fault;
      throw new InputError(
        { ...referrer(from), problem: `"${reference.slice(0, 300)}" ${problem}`, fix },
        { cause: error },
      );
    }
  }

  return {
    read: async (reference, from, kind) => readNow(reference, from, kind),
    async readImage(reference, from) {
      const file = readNow(reference, from, 'image');
      if (DATA_URI.test(reference)) return decode(file);
      const key = resolve(file.path);
      const image = decoded.get(key)?.deref() ?? (await decoding.getOrInsertComputed(key, () => decode(file)));
      decoded.set(key, new WeakRef(image));
      decoding.delete(key);
      return image;
    },
    listFolder: async (from) => source.list(dirname(from.file)),
    warn(fault: Fault) {
      const warning = new InputError(fault);
      if (!warned.has(warning.message)) onWarning(warning);
      warned.add(warning.message);
    },
  };
}

/** A referrer may work its line out only when it is asked for. */
const referrer = ({ file, line, place }: Referrer): Referrer => ({ file, line, place });
