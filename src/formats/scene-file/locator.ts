import { InputError } from '../../errors.ts';
import type { Referrer } from '../assets.ts';
import { placeOf, type JsonDocument, type JsonPath } from '../json.ts';

/** The steps of a place that the scene's own checks name, such as `indices[3]`. */
const stepsOf = (place: string): JsonPath =>
  Array.from(place.matchAll(/\[(\d+)\]|[^.[]+/g), ([key, index]) => (index === undefined ? key : Number(index)));

/** Puts the file, line and path on what goes wrong in a scene file. */
export class Locator {
  readonly #file: string;
  readonly #document: JsonDocument;

  constructor(file: string, document: JsonDocument) {
    this.#file = file;
    this.#document = document;
  }

  referrer(path: JsonPath): Referrer {
    const document = this.#document;
    return {
      file: this.#file,
      place: placeOf(path),
      get line() {
        return document.lineOf(path);
      },
    };
  }

  error(path: JsonPath, problem: string, fix?: string): InputError {
    return new InputError({ ...this.referrer(path), problem, fix });
  }

  /** Runs `build`, whose errors name places below `path`. */
  within<T>(path: JsonPath, build: () => T): T {
    return this.#relocating(build, (place) => [...path, ...stepsOf(place)]);
  }

  /** Runs `build`, whose errors are all about the value at `path`. */
  at<T>(path: JsonPath, build: () => T): T {
    return this.#relocating(build, () => path);
  }

  #relocating<T>(build: () => T, pathOf: (place: string) => JsonPath): T {
    try {
      return build();
    } catch (error) {
      if (!(error instanceof InputError) || error.fault.file) throw error;
      throw this.error(pathOf(error.fault.place ?? ''), error.fault.problem, error.fault.fix);
    }
  }
}
