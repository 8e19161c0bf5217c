export const DEFAULT_STEPS_PER_SECOND = 60;

/** Keeps a time that is a whole number of steps, such as 7 ÷ 30 s at 60 a second, from missing by a rounding error. */
const SLACK = 1e-6;

/** How many steps have ended by a time. */
export const stepsEndedBy = (time: number, stepsPerSecond: number): number =>
  Math.max(0, Math.floor(time * stepsPerSecond + SLACK));

/** The first step, counted from 0, that starts at or after a time. */
export const firstStepFrom = (time: number, stepsPerSecond: number): number =>
  Math.max(0, Math.ceil(time * stepsPerSecond - SLACK));
