// The reference is the judge of the pipeline, so it is itself checked against pictures that can be worked out by eye.
import { expect, test } from 'vitest';
import { PerspectiveCamera } from '../../src/scene/camera.ts';
import { Mesh } from '../../src/scene/mesh.ts';
import { Scene } from '../../src/scene/scene.ts';
import { Texture } from '../../src/scene/texture.ts';
import { paint, rgba } from '../image/pictures.ts';
import { expectLikeReference } from './compare.ts';

const COLORS = { '.': rgba(0, 0, 0), '#': rgba(255, 255, 255), r: rgba(255, 0, 0), g: rgba(0, 255, 0) };
const picture = (...rows) => paint(rows[0].length, rows.length, (x, y) => COLORS[rows[y][x]]);
const blank = (camera?) => new Scene({ viewport: [4, 4], background: 'black', camera });

test('the top-left rule, and a wrong pixel is noticed', () => {
  const scene = blank();
  scene.resources.meshes.set('wedge', new Mesh({ positions: [-1.5, 1.5, 0, 1.5, 1.5, 0, -1.5, -1.5, 0] }));
  scene.add({ mesh: 'wedge' });
  expectLikeReference(picture('###.', '##..', '#...', '....'), scene, { slack: 0 });
  expect(() => expectLikeReference(picture('###.', '###.', '#...', '....'), scene, { slack: 0 })).toThrow('(2, 1)');
});

test('a texture is upright', () => {
  const scene = blank();
  scene.resources.textures.set('flag', new Texture(picture('rg', '#.')));
  scene.add({ mesh: 'quad', texture: 'flag', scale: 4 });
  expectLikeReference(picture('rrgg', 'rrgg', '##..', '##..'), scene);
});

test('depth, back faces, and a floor that runs behind the camera', () => {
  const scene = blank(new PerspectiveCamera({ lookAt: [0, 0, -1], fov: 90 }));
  scene.add({ mesh: 'quad', color: 'red', position: [0, 0, -2], scale: 2 });
  scene.add({ mesh: 'quad', color: 'lime', position: [0, -1, 0], rotation: { pitch: -90 }, scale: 99 });
  scene.add({ mesh: 'quad', position: [0, 0, -1], rotation: { yaw: 180 }, scale: 99 });
  expectLikeReference(picture('....', '.rr.', 'grrg', 'gggg'), scene);
});
