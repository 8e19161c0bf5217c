import { InputError } from '../../../errors.ts';
import type { Image } from '../../../image/image.ts';
import type { Color } from '../../../math/color.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Assets } from '../../assets.ts';
import type { Fields } from './fields.ts';

/** Turns bad input into a value, for a file that only matters if something is drawn from it. */
export function keepFault(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}

/** A picture that a file names or embeds. It is decoded only if the map uses it. */
export class ImageSource {
  /** The colour that stands for transparency. */
  readonly colorKey: Color | undefined;
  readonly #fields: Fields;
  readonly #assets: Assets;
  #work: Promise<void> | undefined;
  #checked = false;
  #result: Image | InputError | undefined;

  private constructor(fields: Fields, assets: Assets) {
    this.colorKey = fields.color('transparentcolor');
    this.#fields = fields;
    this.#assets = assets;
  }

  /** The picture of a tileset, tile or image layer, if it has one. */
  static of(owner: Fields, assets: Assets): ImageSource | undefined {
    const fields = owner.child('image') ?? owner;
    return fields.has('image') || fields.child('data') ? new ImageSource(fields, assets) : undefined;
  }

  /** What `load` read. It throws what `load` could not. */
  get image(): Image {
    if (this.#result instanceof InputError) throw this.#result;
    return this.#result!;
  }

  /** Undefined unless `load` has read it. */
  get size(): Vec2 | undefined {
    return this.#result instanceof InputError ? undefined : this.#result && [this.#result.width, this.#result.height];
  }

  load(): Promise<void> {
    return (this.#work ??= this.#decode()
      .catch(keepFault)
      .then((result) => void (this.#result = result)));
  }

  /** Warns if a picture that was not needed is missing. It also makes it known as an input, which no output replaces. */
  async checkUnused(): Promise<void> {
    if (this.#work || this.#checked || !this.#fields.has('image')) return;
    this.#checked = true;
    await this.#assets
      .read(this.#fields.text('image'), this.#fields.at('image'), 'image')
      .catch((error) => this.#assets.warn(keepFault(error).fault));
  }

  async #decode(): Promise<Image> {
    const embedded = this.#fields.child('data');
    if (embedded) return this.#assets.readImage(`data:;base64,${embedded.text('data')}`, embedded.at());
    return this.#assets.readImage(this.#fields.text('image'), this.#fields.at('image'));
  }
}
