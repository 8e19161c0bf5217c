import type { Image } from '../../image/image.ts';

const WHITE: Image = { width: 1, height: 1, pixels: Uint32Array.of(0xffffffff) };

/**
 * `colors` with the alpha that a `map_d` picture gives: its own alpha if it has any, and else its grey level.
 * The result has the size of the larger of the two.
 */
export function withOpacity(colors: Image = WHITE, opacity: Image): Image {
  const { width, height } = colors.pixels.length > opacity.pixels.length ? colors : opacity;
  const shift = opacity.pixels.some((pixel) => pixel >>> 24 < 255) ? 0 : 16;
  const nearest = (image: Image, x: number, y: number): number => {
    const row = Math.floor(((y + 0.5) * image.height) / height);
    return image.pixels[row * image.width + Math.floor(((x + 0.5) * image.width) / width)];
  };
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      pixels[y * width + x] = (nearest(colors, x, y) & 0xffffff) | ((nearest(opacity, x, y) << shift) & 0xff000000);
    }
  }
  return { width, height, pixels };
}
