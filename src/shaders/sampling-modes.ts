export const FILTERS = ['nearest', 'linear', 'mipmap'] as const;
/** `linear` is bilinear, and `mipmap` trilinear. */
export type Filter = (typeof FILTERS)[number];

export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;
export type Wrap = (typeof WRAPS)[number];
