import { loadScene } from '../../src/load/load-scene.ts';
import { pngOf } from '../support/samples.ts';

const FILES = {
  'atlas.png': pngOf(8, 8),
  'wedge.obj': Buffer.from('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'),
};

/** Loads text, or a value that is written out with a line for each key. */
export const load = (scene) =>
  loadScene(Buffer.from(typeof scene === 'string' ? scene : JSON.stringify(scene, null, 1)), {
    name: 'a.scene.json',
    files: FILES,
    onWarning() {},
  });

/** Keyframes a second apart. */
export const keys = (...values) => values.map((value, time) => ({ time, value }));

export const TERRAIN = {
  textures: { atlas: 'atlas.png' },
  tilesets: { terrain: { texture: 'atlas', tileSize: [4, 4] } },
};
