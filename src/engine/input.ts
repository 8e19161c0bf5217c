import { checkChoice, checkRange } from '../check.ts';
import { InputError } from '../errors.ts';
import { firstStepFrom } from './steps.ts';

export const AXES = ['x', 'y', 'z', 'w'] as const;
type Axis = (typeof AXES)[number];

// prettier-ignore
export const BUTTONS = [
  'space', 'enter', 'shift', 'escape',
  'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm',
  'n', 'o', 'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y', 'z',
  '0', '1', '2', '3', '4', '5', '6', '7', '8', '9',
] as const;
export type Button = (typeof BUTTONS)[number];

/** The controls during one step. Each axis runs from −1 to 1. */
export interface Input extends Readonly<Record<Axis, number>> {
  held(button: Button): boolean;
  /** Whether it went down in this step. */
  pressed(button: Button): boolean;
  /** Whether it came up in this step. */
  released(button: Button): boolean;
}

/** A change in the controls. What it leaves out stays as it was. */
export interface InputEvent extends Readonly<Partial<Record<Axis, number>>> {
  /** Seconds. It takes effect in the first step that starts at or after this time. */
  readonly time: number;
  /** All the buttons that are down from now on. */
  readonly buttons?: readonly Button[];
}

/** A play-through: events in order of time. */
export type InputRecording = readonly InputEvent[];

const EVENT_FIELDS = ['time', ...AXES, 'buttons'];

export function checkRecording(place: string, recording: InputRecording): void {
  if (!Array.isArray(recording)) {
    throw new InputError({
      place,
      problem: 'a list of events is needed',
      fix: 'Read a file with "await load.input(path)"',
    });
  }
  recording.forEach((event, i) => checkEvent(`${place}[${i}]`, event, recording[i - 1]));
}

function checkEvent(place: string, event: InputEvent, previous: InputEvent | undefined): void {
  for (const field of Object.keys(event)) checkChoice(place, field, EVENT_FIELDS);
  if (checkRange(`${place}.time`, event.time, 0, Number.MAX_SAFE_INTEGER) < (previous?.time ?? 0)) {
    const problem = `${event.time} is before the previous event, at ${previous!.time}`;
    throw new InputError({ place: `${place}.time`, problem, fix: 'Put the events in order of time' });
  }
  for (const axis of AXES) checkRange(`${place}.${axis}`, event[axis] ?? 0, -1, 1);
  for (const button of event.buttons ?? []) checkChoice(`${place}.buttons`, button, BUTTONS);
}

/** Plays a recording back, one step after another. Events may be appended while it plays. */
export class InputPlayer implements Input {
  x = 0;
  y = 0;
  z = 0;
  w = 0;
  readonly #recording: InputRecording;
  readonly #stepsPerSecond: number;
  readonly #pressed = new Set<Button>();
  readonly #released = new Set<Button>();
  #held = new Set<Button>();
  #next = 0;

  constructor(recording: InputRecording, stepsPerSecond: number) {
    checkRecording('input', recording);
    this.#recording = recording;
    this.#stepsPerSecond = stepsPerSecond;
  }

  held(button: Button): boolean {
    return this.#held.has(checkChoice('button', button, BUTTONS));
  }

  pressed(button: Button): boolean {
    return this.#pressed.has(checkChoice('button', button, BUTTONS));
  }

  released(button: Button): boolean {
    return this.#released.has(checkChoice('button', button, BUTTONS));
  }

  startStep(step: number): void {
    if (this.#pressed.size > 0) this.#pressed.clear();
    if (this.#released.size > 0) this.#released.clear();
    const events = this.#recording;
    while (this.#next < events.length && firstStepFrom(events[this.#next].time, this.#stepsPerSecond) <= step) {
      this.#apply(events[this.#next++]);
    }
  }

  #apply(event: InputEvent): void {
    for (const axis of AXES) this[axis] = event[axis] ?? this[axis];
    if (!event.buttons) return;
    const held = new Set(event.buttons);
    for (const button of held.difference(this.#held)) this.#pressed.add(button);
    for (const button of this.#held.difference(held)) this.#released.add(button);
    this.#held = held;
  }
}
