import type { InputRecording } from '../engine/input.ts';
import type { GltfOptions } from '../formats/gltf/index.ts';
import type { TiledOptions } from '../formats/tiled/options.ts';
import type { AccessOptions } from './assets.ts';

/** A path, a `file:` URL, or a file's bytes. With bytes the disk is not touched, and references go to `files`. */
export type Source = string | URL | Uint8Array;

export interface SourceOptions extends AccessOptions {
  /** For bytes: the file's name, which messages show and references are relative to. */
  readonly name?: string;
}

export interface LoadOptions extends SourceOptions {
  /** How to show a glTF or OBJ file. */
  readonly model?: GltfOptions;
  /** How to show a Tiled map or world. */
  readonly tiled?: TiledOptions;
  /** Recorded input for a scene module to play, or the path of a file that has it. */
  readonly input?: string | InputRecording;
}
