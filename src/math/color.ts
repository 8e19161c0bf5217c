import cssNames from 'color-name';
import { colord } from 'colord';
import { InputError } from '../errors.ts';
import { pow } from './portable.ts';
import { clamp, modulo } from './scalar.ts';

/** Channels from 0 to 1, as stored (sRGB-encoded). Alpha is not premultiplied. */
export type Color = readonly [red: number, green: number, blue: number, alpha: number];

/** A CSS colour (hex, name, `rgb()`, `hsl()`, `transparent`), or three or four channels from 0 to 1. */
export type ColorInput = string | Color | readonly [red: number, green: number, blue: number];

export const WHITE: Color = [1, 1, 1, 1];

function parseCss(text: string, place: string): Color {
  const css = text.trim().toLowerCase();
  if (css === 'transparent') return [0, 0, 0, 0];
  const parsed = colord(Object.hasOwn(cssNames, css) ? `rgb(${cssNames[css as keyof typeof cssNames]})` : css);
  if (!parsed.isValid()) {
    const fix = 'Write it as "#rrggbb", "#rrggbbaa", "rgb(…)", "hsl(…)" or a CSS name';
    throw new InputError({ place, problem: `"${text}" is not a colour`, fix });
  }
  const { r, g, b, a } = parsed.rgba; // `toRgb` calls Math.pow, and so does colord's plugin for names.
  // colord rounds a hex alpha to two decimals, which loses levels.
  const alphaDigits = /^#(?:.{3}(.)|.{6}(..))$/.exec(css);
  const alpha = alphaDigits ? parseInt(alphaDigits[2] ?? alphaDigits[1].repeat(2), 16) / 255 : a;
  return [Math.round(r) / 255, Math.round(g) / 255, Math.round(b) / 255, alpha];
}

export function toColor(input: ColorInput, place = 'color'): Color {
  if (typeof input === 'string') return parseCss(input, place);
  if ((input.length === 3 || input.length === 4) && input.every((channel) => channel >= 0 && channel <= 1)) {
    return [input[0], input[1], input[2], input[3] ?? 1];
  }
  throw new InputError({
    place,
    problem: `[${String(input)}] is not three or four numbers from 0 to 1`,
    fix: 'For channels up to 255, write "rgb(…)"',
  });
}

/** `hue` is in degrees; the others run from 0 to 1. */
export function hsv(hue: number, saturation: number, value: number): Color {
  const channel = (phase: number): number => {
    const sector = modulo(phase + hue / 60, 6);
    return value * (1 - saturation * clamp(Math.min(sector, 4 - sector), 0, 1));
  };
  return [channel(5), channel(3), channel(1), 1];
}

export const linearToSrgb = (linear: number): number =>
  linear <= 0.0031308 ? linear * 12.92 : linear >= 1 ? 1 : 1.055 * pow(linear, 1 / 2.4) - 0.055;

export const tinted = (a: Color, b: Color, opacity = 1): Color => [
  a[0] * b[0],
  a[1] * b[1],
  a[2] * b[2],
  a[3] * b[3] * opacity,
];
