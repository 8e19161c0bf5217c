import type { Vec2 } from '../../math/vector.ts';

/** Which parts of a map are drawn. Names match in any case, and a group's name covers its layers. */
export interface TiledSelection {
  readonly hideLayers?: readonly string[];
  /** Draws only these layers. */
  readonly showLayers?: readonly string[];
  readonly hideObjects?: readonly string[];
  /** Draws only these objects. */
  readonly showObjects?: readonly string[];
  /** Draws the layers that the file marks as hidden too. */
  readonly ignoreVisibility?: boolean;
  readonly hideTileLayers?: boolean;
  readonly hideObjectLayers?: boolean;
  readonly hideImageLayers?: boolean;
}

/** The picture of a map that is a scene by itself. `fit` beats `tileSize`, which beats `scale`. */
export interface TiledFraming {
  /** Default: 1. */
  readonly scale?: number;
  /** Pixels along each side of a cell. */
  readonly tileSize?: number;
  /** Shrinks the picture until it fits a square of this many pixels. */
  readonly fit?: number;
  /** Shows this many of the map's pixels around its centre. Default: the whole map. */
  readonly size?: Vec2;
}

export interface TiledOptions extends TiledSelection, TiledFraming {
  /** Whether pictures are filtered, with mipmaps. Default: only if the camera shrinks the map. */
  readonly smoothing?: boolean;
}
