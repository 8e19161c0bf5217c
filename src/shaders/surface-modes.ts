export const ALPHA_MODES = ['auto', 'opaque', 'cutout', 'blend'] as const;
/**
 * What alpha does. `opaque` ignores it, `cutout` drops pixels under a cutoff, and `blend` mixes with what is
 * behind. `auto` blends in 2D, and in 3D picks the cheapest mode that shows the colours and texture rightly.
 */
export type AlphaMode = (typeof ALPHA_MODES)[number];

export const BLEND_MODES = [
  'normal',
  'add',
  'multiply',
  'screen',
  'overlay',
  'darken',
  'lighten',
  'color-dodge',
  'color-burn',
  'hard-light',
  'soft-light',
  'difference',
  'exclusion',
] as const;
/** `normal` is source-over. The others are those of W3C Compositing and Blending, where `add` is `lighter`. */
export type BlendMode = (typeof BLEND_MODES)[number];
