import type { Command } from 'commander';
import type { TiledOptions } from '../formats/tiled/options.ts';
import { LIMITS } from '../limits.ts';
import { collect, integerBetween } from './options.ts';

/** The parsed options. `scale`, `size` and `hideLayer` are every input's, and the command adds them itself. */
export interface TiledFlags extends Omit<TiledOptions, `${'hide' | 'show'}${'Layers' | 'Objects'}`> {
  readonly hideLayer?: readonly string[];
  readonly showLayer?: readonly string[];
  readonly hideObject?: readonly string[];
  readonly showObject?: readonly string[];
}

export function addTiledOptions(command: Command): void {
  const pixels = integerBetween(1, LIMITS.pictureSide);
  command
    .option('--tile-size <pixels>', 'scale the map so that a cell has this width and height', pixels)
    .option('--fit <pixels>', 'shrink the map until it fits a square of this side', pixels)
    .option('--smoothing', 'filter the tiles (default: only when the map is shrunk)')
    .option('--no-smoothing', 'never filter the tiles')
    .option('--show-layer <name>', 'draw only this layer or group (repeats)', collect)
    .option('--hide-object <name>', 'leave out the objects of this name (repeats)', collect)
    .option('--show-object <name>', 'of the objects, draw only those of this name (repeats)', collect)
    .option('--ignore-visibility', 'draw the layers that the file hides too')
    .option('--hide-tile-layers', 'leave out all tile layers')
    .option('--hide-object-layers', 'leave out all object layers')
    .option('--hide-image-layers', 'leave out all image layers');
}

export const toTiledOptions = (flags: TiledFlags): TiledOptions => ({
  scale: flags.scale,
  size: flags.size,
  tileSize: flags.tileSize,
  fit: flags.fit,
  smoothing: flags.smoothing,
  hideLayers: flags.hideLayer,
  showLayers: flags.showLayer,
  hideObjects: flags.hideObject,
  showObjects: flags.showObject,
  ignoreVisibility: flags.ignoreVisibility,
  hideTileLayers: flags.hideTileLayers,
  hideObjectLayers: flags.hideObjectLayers,
  hideImageLayers: flags.hideImageLayers,
});
