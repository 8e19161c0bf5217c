// What the page and the server say to each other. The page owns the clock and the view, and asks for each frame.
import * as v from 'valibot';
import { BUTTONS } from '../engine/input.ts';
import type { FrameStats } from '../renderer/frame.ts';
import { RENDER_MODES } from '../scene/scene.ts';

const finite = v.pipe(v.number(), v.finite());
const seconds = v.pipe(finite, v.minValue(0));
const axis = v.picklist([-1, 0, 1]);

/** How the user has moved the view away from the scene's camera. */
const viewChange = v.strictObject({
  /** Pixels at a zoom of 1, with +y up. */
  pan: v.strictTuple([finite, finite]),
  zoom: v.pipe(finite, v.gtValue(0)),
  /** Degrees round the point that a 3D camera looks at. */
  yaw: finite,
  pitch: finite,
});

const controls = v.strictObject({
  time: seconds,
  x: axis,
  y: axis,
  z: axis,
  w: axis,
  buttons: v.array(v.picklist(BUTTONS)),
});

export const frameRequest = v.strictObject({
  time: seconds,
  mode: v.picklist(RENDER_MODES),
  view: v.optional(viewChange),
  /** The state of the keys after each change since the last request. */
  controls: v.optional(v.array(controls), []),
});

export type ViewChange = v.InferOutput<typeof viewChange>;
export type Controls = v.InferOutput<typeof controls>;
export type FrameRequest = v.InferOutput<typeof frameRequest>;

/** A frame's answer is the length of this as 32 bits, this as JSON, and then the pixels. */
export interface FrameReport {
  readonly width: number;
  readonly height: number;
  readonly is3D: boolean;
  readonly stats: FrameStats;
  readonly status: Readonly<Record<string, string | number | boolean>>;
  /** The time of the last recorded input, or undefined for a scene that takes none. */
  readonly inputEnd: number | undefined;
  readonly warnings: readonly string[];
}
