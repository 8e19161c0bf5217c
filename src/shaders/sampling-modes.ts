export const FILTERS = ['nearest', 'linear', 'mipmap'] as const;
/** `linear` is bilinear, and `mipmap` trilinear. */
export type Filter = (typeof FILTERS)[number];

/** Ways to refine `linear` and `mipmap`, which together give all of OpenGL's filters. Each is off by default. */
export interface FilterRules {
  /** Mixes texels as light, by their squares, so that fine bright detail does not darken. Alpha is mixed as it is. */
  readonly linearLight?: boolean;
  /** Takes the nearest texel where texels are larger than samples. */
  readonly nearestMagnified?: boolean;
  /** Takes each level's nearest texel where they are smaller. */
  readonly nearestMinified?: boolean;
  /** Takes the nearest mipmap level. */
  readonly nearestLevel?: boolean;
}

export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;
export type Wrap = (typeof WRAPS)[number];
