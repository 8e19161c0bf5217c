/** The middle one of some runs, in the order of `figure`. */
export const medianBy = <T>(runs: readonly T[], figure: (run: T) => number): T =>
  runs.toSorted((a, b) => figure(a) - figure(b))[runs.length >> 1];

export const median = (values: readonly number[]): number => medianBy(values, Number);
