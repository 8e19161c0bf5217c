import type { ColorInput } from '../math/color.ts';
import type { Vec2 } from '../math/vector.ts';

/** Where the camera stands for each named view. A model's front faces +z, and `right` is seen from +x. */
export const VIEWS = {
  'three-quarter': { azimuth: 35, elevation: 20 },
  front: { azimuth: 0, elevation: 0 },
  back: { azimuth: 180, elevation: 0 },
  left: { azimuth: -90, elevation: 0 },
  right: { azimuth: 90, elevation: 0 },
  top: { azimuth: 0, elevation: 90 },
  bottom: { azimuth: 0, elevation: -90 },
} as const;
export type View = keyof typeof VIEWS;
export const VIEW_NAMES = Object.keys(VIEWS) as View[];

export const PROJECTIONS = ['perspective', 'orthographic'] as const;
export const UP_AXES = ['y', 'z'] as const;

/** How to show a model file that is rendered on its own. */
export interface ViewOptions {
  /** The picture that the model is fitted to. Default: 800×600. */
  readonly size?: Vec2;
  /** Default: `three-quarter`. */
  readonly view?: View;
  /** Degrees round the model, from its front towards +x. Default: the view's. */
  readonly azimuth?: number;
  /** Degrees above the horizon, from −90 to 90. Default: the view's. */
  readonly elevation?: number;
  /** Default: `perspective`. */
  readonly projection?: (typeof PROJECTIONS)[number];
  /** The model's vertical axis. With `z`, as CAD programs have it, the front faces −y. Default: `y`. */
  readonly up?: (typeof UP_AXES)[number];
  /** Seconds for a full turn of the model. Default: it stands still. */
  readonly turntable?: number;
  /** Default: slate grey. */
  readonly background?: ColorInput;
}
