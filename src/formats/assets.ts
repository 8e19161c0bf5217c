import type { Fault } from '../errors.ts';
import type { Image } from '../image/image.ts';

/** A file that has been read. */
export interface SourceFile {
  /** As messages show it, and what its references are relative to. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** Where a reference stands, for messages. */
export type Referrer = Pick<Fault, 'line' | 'place'> & { readonly file: string };

/** What a reference is named as. Each kind allows only its own file types. */
export type AssetKind = 'image' | 'mesh' | 'material' | 'model' | 'buffer' | 'map' | 'tileset' | 'template' | 'scene';

/** A format's only way to other files. A reference is as the file wrote it, and relative to `from.file`. */
export interface Assets {
  /** Rejects with an InputError that names the reference and `from`. */
  read(reference: string, from: Referrer, kind: AssetKind): Promise<SourceFile>;
  /** Reads and decodes a picture, once however often it is named. */
  readImage(reference: string, from: Referrer): Promise<Image>;
  /** The names of the files beside `from.file`, sorted. */
  listFolder(from: Referrer): Promise<string[]>;
  warn(fault: Fault): void;
}
