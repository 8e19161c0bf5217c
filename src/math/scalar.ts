export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Exactly `from` at 0. */
export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

/** The remainder with the sign of `divisor`, so that it repeats through negative numbers. */
export const modulo = (value: number, divisor: number): number => value - Math.floor(value / divisor) * divisor;

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;
