import type { Image } from '../../../image/image.ts';
import type { Color } from '../../../math/color.ts';
import { Texture, type TextureOptions } from '../../../scene/texture.ts';
import type { ImageSource } from '../read/image-source.ts';

export interface Look extends Pick<TextureOptions, 'filter' | 'wrap'> {
  /** Whether it is drawn with a tint. */
  readonly tinted: boolean;
}

/** The variants of each picture, which maps share for as long as the picture lives. */
const variants = new WeakMap<Image, Map<string, Texture>>();

export function textureOf({ image, colorKey }: ImageSource, { tinted, filter, wrap }: Look): Texture {
  return variants
    .getOrInsertComputed(image, () => new Map())
    .getOrInsertComputed(`${colorKey} ${tinted} ${filter} ${wrap}`, () => {
      const keyed = colorKey ? withoutColor(image, colorKey) : image;
      return new Texture(tinted ? overWhite(keyed) : keyed, { filter, wrap });
    });
}

function withoutColor(image: Image, color: Color): Image {
  const [red, green, blue] = color.map((channel) => Math.round(255 * channel));
  const key = (red | (green << 8) | (blue << 16) | (255 << 24)) >>> 0;
  return { ...image, pixels: image.pixels.map((pixel) => (pixel === key ? 0 : pixel)) };
}

/** Tiled tints a translucent texel as if it lay on white, and then gives it back its alpha. */
function overWhite(image: Image): Image {
  const pixels = image.pixels.slice();
  const bytes = new Uint8ClampedArray(pixels.buffer);
  for (let at = 0; at < bytes.length; at += 4) {
    const alpha = bytes[at + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++) bytes[channel] = (bytes[channel] * alpha) / 255 + 255 - alpha;
  }
  return { ...image, pixels };
}
