// Tiled's loaders, with the engine's streaming handed to them for worlds.
import { ChunkStream } from '../engine/streaming.ts';
import type { Assets, SourceFile } from '../formats/assets.ts';
import { loadTiledMap, loadTiledScene } from '../formats/tiled/index.ts';
import type { TiledOptions } from '../formats/tiled/options.ts';

export const readTiledMap = (file: SourceFile, assets: Assets, options: TiledOptions) =>
  loadTiledMap(file, assets, options, ChunkStream);

export const readTiledScene = (file: SourceFile, assets: Assets, options: TiledOptions) =>
  loadTiledScene(file, assets, options, ChunkStream);
