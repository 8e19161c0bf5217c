// W3C Compositing and Blending Level 1, on premultiplied colours.
const screen = (b, s) => b + s - b * s;
const hardLight = (b, s) => (s <= 0.5 ? b * 2 * s : screen(b, 2 * s - 1));
const lightest = (b) => (b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b));

const MIXERS = {
  normal: (_, s) => s,
  multiply: (b, s) => b * s,
  screen,
  overlay: (b, s) => hardLight(s, b),
  darken: Math.min,
  lighten: Math.max,
  'color-dodge': (b, s) => (b === 0 ? 0 : Math.min(1, b / (1 - s))),
  'color-burn': (b, s) => (b === 1 ? 1 : 1 - Math.min(1, (1 - b) / s)),
  'hard-light': hardLight,
  'soft-light': (b, s) => (s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lightest(b) - b)),
  difference: (b, s) => Math.abs(b - s),
  exclusion: (b, s) => b + s - 2 * b * s,
};

export const BLEND_MODES = [...Object.keys(MIXERS), 'add'];

export function blend(mode, source, backdrop) {
  const [sourceAlpha, backdropAlpha] = [source[3], backdrop[3]];
  const both = sourceAlpha * backdropAlpha;
  return source.map((s, i) => {
    const b = backdrop[i];
    if (mode === 'add') return Math.min(1, s + b);
    const mixed = i === 3 || both === 0 ? 1 : MIXERS[mode](b / backdropAlpha, s / sourceAlpha);
    return s * (1 - backdropAlpha) + b * (1 - sourceAlpha) + both * mixed;
  });
}
