import type { GameObject } from '../../scene/game-object.ts';
import type { Model } from '../../scene/model.ts';
import { Scene } from '../../scene/scene.ts';
import type { Assets, SourceFile } from '../assets.ts';
import { buildMap } from './build/map.ts';
import type { Content } from './content.ts';
import { frame } from './framing.ts';
import { canvasOf } from './geometry/canvas.ts';
import { cornersOf, growRect, rectAround } from './geometry/rect.ts';
import type { TiledOptions } from './options.ts';
import { readDocument } from './read/document.ts';
import type { Fields } from './read/fields.ts';
import { Library } from './read/library.ts';
import { loadImages, readMap } from './read/map.ts';
import { Selection } from './selection.ts';
import type { StreamClass } from './world.ts';

export type { TiledOptions } from './options.ts';

/** Pixels past a map that its repeating image layers reach, at the least. */
const BACKDROP_MARGIN = 4096;

/** A map or world to place in scenes, where it is seen through the scene's camera. */
export async function loadTiledMap(
  file: SourceFile,
  assets: Assets,
  options: TiledOptions,
  Stream: StreamClass,
): Promise<Model> {
  const content = await load(file, assets, options, true, Stream);
  return {
    instantiate(scene) {
      const shrunk = scene.camera.type !== '2d' || scene.camera.zoom < 1;
      const group = content.build(scene, { smoothing: options.smoothing ?? shrunk, shrunk, oneToOne: false });
      // The layers lie in one plane, where they would fight if they wrote their depth.
      if (scene.camera.type !== '2d') for (const object of group.walk()) object.alphaMode = 'blend';
      return group;
    },
  };
}

/** A map or world by itself, as tmxrasterizer draws it. */
export async function loadTiledScene(
  file: SourceFile,
  assets: Assets,
  options: TiledOptions,
  Stream: StreamClass,
): Promise<Scene> {
  const content = await load(file, assets, options, false, Stream);
  const { camera, samples, stretch, sampling } = frame(content.canvas, content.grid!, options, file.path);
  const scene = new Scene({ camera, samples, background: [0, 0, 0, 0] });
  const group = scene.add(content.build(scene, sampling));
  group.transform.scale = stretch;
  if (scene.streams.length === 0 && !drawsAnything(group)) {
    assets.warn({
      file: file.path,
      problem: 'the picture is empty, as no tile or image is visible (shapes and text are not drawn)',
    });
  }
  return scene;
}

async function load(
  file: SourceFile,
  assets: Assets,
  options: TiledOptions,
  inGame: boolean,
  Stream: StreamClass,
): Promise<Content> {
  const { kind, root } = await readDocument(file, 'map', 'world');
  const [library, selection] = [new Library(assets), new Selection(options)];
  if (kind === 'map') return loadMap(root, library, selection, inGame);
  return (await import('./world.ts')).loadWorld(root, library, selection, !inGame, Stream);
}

async function loadMap(root: Fields, library: Library, selection: Selection, inGame: boolean): Promise<Content> {
  const map = await readMap(root, library);
  selection.learnNames(map);
  selection.checkNames(map.file);
  await loadImages(map, library);
  const canvas = canvasOf(map);
  // Parallax shows a layer's parts between the camera and the origin, or with a factor over 1, those beyond.
  const travelled = rectAround([...cornersOf(canvas), map.parallaxOrigin]);
  const backdrop = growRect(travelled, Math.max(BACKDROP_MARGIN, canvas.width, canvas.height));
  const { assets } = library;
  return {
    canvas,
    grid: map.grid,
    build: ({ resources }, sampling) =>
      buildMap(map, { resources, assets, selection, ...sampling, inGame, backdrop }).object,
  };
}

const drawsAnything = ({ visible, mesh, tilemap, children }: GameObject): boolean =>
  visible && (mesh !== undefined || tilemap !== undefined || children.some(drawsAnything));
