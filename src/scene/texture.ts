import { checkChoice, checkInteger } from '../check.ts';
import { InputError } from '../errors.ts';
import type { Image } from '../image/image.ts';
import { LIMITS } from '../limits.ts';
import type { Region } from '../math/bounds.ts';
import { FILTERS, WRAPS, type Filter, type FilterRules, type Wrap } from '../shaders/sampling-modes.ts';
import { nextIdentity } from './identity.ts';

export interface TextureOptions {
  /** Default: `nearest`. */
  readonly filter?: Filter;
  readonly rules?: FilterRules;
  /** One mode, or one each for u and v. Default: `repeat` where UVs leave the texture, and `clamp` elsewhere. */
  readonly wrap?: Wrap | readonly [u: Wrap, v: Wrap];
  /** False keeps colour apart from alpha, for textures that hold data. Default: true. */
  readonly premultiply?: boolean;
}

/** A picture and the way to sample it. UV (0, 0) is its bottom left. */
export class Texture {
  /** @internal */
  readonly identity = nextIdentity();
  /** @internal */
  version = 0;
  readonly image: Image;
  readonly filter: Filter;
  readonly rules: FilterRules | undefined;
  readonly wrap: readonly [u: Wrap, v: Wrap] | undefined;
  readonly premultiply: boolean;

  constructor(image: Image, { filter = 'nearest', rules, wrap, premultiply = true }: TextureOptions = {}) {
    const width = checkInteger('width', image.width, 1, LIMITS.textureSide);
    const height = checkInteger('height', image.height, 1, LIMITS.textureSide);
    if (image.pixels.length !== width * height) {
      throw new InputError({
        place: 'pixels',
        problem: `${image.pixels.length} pixels do not fill ${width}×${height}`,
      });
    }
    this.image = image;
    this.filter = checkChoice('filter', filter, FILTERS);
    this.rules = rules;
    this.wrap = typeof wrap === 'string' ? [wrap, wrap] : wrap;
    for (const mode of this.wrap ?? []) checkChoice('wrap', mode, WRAPS);
    this.premultiply = premultiply;
  }

  /** Call this after changing `image.pixels`, so that renderers read them again. */
  pixelsChanged(): void {
    this.version++;
  }
}

/** Returns `region` if it lies within the texture. */
export function checkRegion(place: string, region: Region, { image }: Texture): Region {
  const [x, y, width, height] = region;
  const inside = x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= image.width && y + height <= image.height;
  if (inside && region.every(Number.isInteger)) return region;
  throw new InputError({
    place,
    problem: `[${region.join(', ')}] is not a block of whole texels within the ${image.width}×${image.height} texture`,
    fix: 'Give x, y, width and height, counted from the top left',
  });
}
