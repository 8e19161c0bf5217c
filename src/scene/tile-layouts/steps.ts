/** Whole numbers from `first` to `last`, both included. */
export interface Steps {
  readonly first: number;
  readonly last: number;
}

/** Each n for which a box from n · `step` to n · `step` + `length` overlaps the stretch from `start` to `end`. */
export const stepsOver = (start: number, end: number, step: number, length: number): Steps => ({
  first: Math.floor((start - length) / step) + 1,
  last: Math.ceil(end / step) - 1,
});
