import type { InputEvent } from '../engine/input.ts';
import { firstStepFrom, stepsEndedBy } from '../engine/steps.ts';
import type { Controls } from './protocol.ts';

/** Turns live keys into a recording that replays to the very pictures that were shown. */
export class Recorder {
  /** A running game reads this list. Only what is still in its future ever changes. */
  readonly events: InputEvent[];
  /** Whether any of it came from the keyboard. */
  live = false;
  #time = 0;
  /** Seconds before which nothing new may go. */
  #settled = 0;

  constructor(events: readonly InputEvent[]) {
    this.events = [...events];
  }

  /** Adds the keys that led up to a frame. They replace whatever was recorded after them. */
  advanceTo(time: number, changes: readonly Controls[], stepsPerSecond: number): void {
    const reached = stepsEndedBy(time, stepsPerSecond) / stepsPerSecond;
    if (time < this.#time) this.#settled = reached;
    for (const controls of changes) {
      const step = firstStepFrom(Math.max(controls.time, this.#settled), stepsPerSecond);
      this.events.length = this.events.findLastIndex((event) => firstStepFrom(event.time, stepsPerSecond) < step) + 1;
      // Rounding down to a tenth of a millisecond keeps the step, and the file readable.
      this.events.push({ ...controls, time: Math.floor((step * 10_000) / stepsPerSecond) / 10_000 });
      this.#settled = (step + 1) / stepsPerSecond; // So even the shortest tap lasts a step.
      this.live = true;
    }
    this.#time = time;
    this.#settled = Math.max(this.#settled, reached);
  }
}
