import { InputError } from '../../../errors.ts';
import { vector, type Vec2 } from '../../../math/vector.ts';
import { GameObject } from '../../../scene/game-object.ts';
import { canvasOf } from '../geometry/canvas.ts';
import { flipY, toArea } from '../geometry/rect.ts';
import { isRead } from '../read/gid-table.ts';
import { lineageOf, totalOffset, type Layer } from '../read/layer.ts';
import type { MapData } from '../read/map.ts';
import { BuildContext, type BuildSettings } from './context.ts';
import { buildImage } from './image-layer.ts';
import { interlocking } from './interlocking.ts';
import { buildObject } from './object.ts';
import { TileLayerBuilder } from './tile-layer.ts';

export interface BuiltMap {
  /** A group with a child for each layer. Its origin is Tiled's, and its y points up. */
  readonly object: GameObject;
  /** Takes its resources out of the scene. */
  unload(): void;
}

/** The map's pictures must have been loaded. */
export function buildMap(map: MapData, settings: BuildSettings): BuiltMap {
  const context = new BuildContext(map, settings);
  const tileLayers = new TileLayerBuilder(context);

  function buildLayer(layer: Layer, parentShown: boolean): GameObject {
    const object = layerObject(layer, context);
    const shown = parentShown && object.visible;
    if (settings.selection.isOverruled(layer)) {
      context.warn({
        problem: `layer "${layer.name}" is hidden in the file`,
        fix: 'Add --ignore-visibility to draw it',
      });
    }
    switch (layer.type) {
      case 'group':
        for (const child of layer.layers) object.add(buildLayer(child, shown));
        break;
      case 'tilelayer':
        object.tilemap = context.attempt(shown, () => tileLayers.build(layer));
        if (settings.smoothing && settings.shrunk && map.grid.orientation !== 'orthogonal') {
          object.shader = context.shaderKey(interlocking);
        }
        break;
      case 'objectgroup':
        for (const data of layer.objects) object.add(buildObject(data, layer, context, shown));
        break;
      case 'imagelayer': {
        const sprite = context.attempt(shown, () => buildImage(layer, context));
        if (sprite) object.add(sprite);
      }
    }
    return object;
  }

  try {
    const children = map.layers.map((layer) => buildLayer(layer, true));
    const object = new GameObject({ children, properties: { ...map.properties, tiled: describeMap(map) } });
    return { object, unload: () => context.release() };
  } catch (error) {
    context.release();
    throw error instanceof InputError ? new InputError({ file: map.file, ...error.fault }, { cause: error }) : error;
  }
}

function layerObject(layer: Layer, { map, settings }: BuildContext): GameObject {
  const object = new GameObject({
    name: layer.name,
    visible: settings.selection.showsLayer(layer),
    position: flipY(layer.offset),
    color: layer.tint,
    opacity: layer.opacity,
    blend: layer.blend,
    properties: { ...layer.properties, tiled: { type: layer.type, class: layer.class } },
  });
  if (settings.oneToOne && (layer.type === 'tilelayer' || layer.type === 'imagelayer')) {
    const offset = totalOffset(layer);
    object.transform.translate(...flipY([Math.round(offset[0]) - offset[0], Math.round(offset[1]) - offset[1]]));
  }
  if (!settings.inGame) return object;
  if (layer.parallax.some((factor) => factor !== 1)) object.parallax = layer.parallax;
  if (layer.type !== 'group') {
    // A layer is at rest when the camera is on the map's parallax origin, and not on the world's.
    const [x, y] = lineageOf(layer).reduce<Vec2>((product, { parallax }) => vector.multiply(product, parallax), [1, 1]);
    object.transform.translate(...vector.multiply(flipY(map.parallaxOrigin), [x - 1, y - 1]));
  }
  return object;
}

function describeMap(map: MapData) {
  const { orientation, columns, rows, cellSize } = map.grid;
  const tiles = new Map<number, { class: string; properties: object }>();
  for (const { firstGid, tileset } of map.gids.entries) {
    if (!isRead(tileset)) continue;
    for (const [id, tile] of tileset.tiles)
      tiles.set(firstGid + id, { class: tile.class, properties: tile.properties });
  }
  const { backgroundColor } = map;
  return {
    class: map.class,
    orientation,
    columns,
    rows,
    cellSize,
    area: toArea(canvasOf(map)),
    backgroundColor,
    tiles,
  };
}
