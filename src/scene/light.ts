import type { ColorInput } from '../math/color.ts';
import type { Vec3 } from '../math/vector.ts';
import type { GameObject } from './game-object.ts';

interface Glow {
  /** Default: white. */
  color?: ColorInput;
  /** Multiplies the colour. Default: 1. */
  intensity?: number;
}

interface Placed extends Glow {
  /** An object that carries the light, whose position and direction are then relative to it. */
  parent?: GameObject;
}

export interface AmbientLight extends Glow {
  readonly type: 'ambient';
}

export interface DirectionalLight extends Placed {
  readonly type: 'directional';
  /** The way that the light travels. */
  direction: Vec3;
  /** Whether it casts shadows. One light in a scene may. */
  shadows?: boolean;
}

interface Lamp extends Placed {
  position: Vec3;
  /** The distance at which the light has faded to nothing. Default: none. */
  range?: number;
  /** With `inverse-square`, `intensity` holds at a distance of 1. Default: `none`. */
  falloff?: 'none' | 'inverse-square';
}

export interface PointLight extends Lamp {
  readonly type: 'point';
}

export interface SpotLight extends Lamp {
  readonly type: 'spot';
  direction: Vec3;
  /** Degrees from the axis at which the light starts to fade. Default: 0. */
  innerAngle?: number;
  /** Degrees from the axis at which it is gone. Default: 45. */
  outerAngle?: number;
}

export type Light = AmbientLight | DirectionalLight | PointLight | SpotLight;
