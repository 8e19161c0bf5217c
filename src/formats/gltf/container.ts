import { InputError } from '../../errors.ts';
import type { SourceFile } from '../assets.ts';

/** What a .gltf or a .glb holds. */
export interface Container {
  readonly json: SourceFile;
  readonly isBinary: boolean;
  /** The bytes of the buffer that has no URI. */
  readonly binary?: Uint8Array;
}

const Tag = { glb: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942 } as const;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** Tells the two forms apart by content. A GLB's total length is often wrong, so only its chunks' are trusted. */
export function openContainer(file: SourceFile): Container {
  const { path, bytes } = file;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 4 || view.getUint32(0, true) !== Tag.glb) return { json: file, isBinary: false };

  const reach = (end: number): number => {
    if (end <= bytes.length) return end;
    const problem = `the GLB is cut short: it has ${bytes.length} bytes, and needs at least ${end}`;
    throw new InputError({ file: path, problem, fix: 'Export or copy it again' });
  };
  const chunkAt = (at: number) => {
    const start = reach(at + CHUNK_HEADER_BYTES);
    const end = reach(start + view.getUint32(at, true));
    return { tag: view.getUint32(at + 4, true), data: bytes.subarray(start, end), end };
  };

  reach(HEADER_BYTES);
  checkVersion(path, view.getUint32(4, true));
  const first = chunkAt(HEADER_BYTES);
  if (first.tag !== Tag.json) throw new InputError({ file: path, problem: 'the GLB does not start with its JSON' });
  const hasBinary =
    first.end + CHUNK_HEADER_BYTES <= bytes.length && view.getUint32(first.end + 4, true) === Tag.binary;
  // The JSON should be padded with spaces, but some exporters use zeros.
  const json = first.data.subarray(0, first.data.findLastIndex((byte) => byte !== 0) + 1);
  return { json: { path, bytes: json }, isBinary: true, binary: hasBinary ? chunkAt(first.end).data : undefined };
}

export function checkVersion(file: string, version: string | number): void {
  if (parseInt(String(version)) === 2) return;
  throw new InputError({ file, problem: `glTF version ${version} cannot be read`, fix: 'Export it as glTF 2.0' });
}
