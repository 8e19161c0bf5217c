import { mat3 } from '../../../math/matrix3.ts';
import { vector, type Vec2 } from '../../../math/vector.ts';
import { GameObject } from '../../../scene/game-object.ts';
import { TileFlip } from '../../../scene/tile-map.ts';
import { frameAt } from '../../../scene/tileset.ts';
import { flipY } from '../geometry/rect.ts';
import { flipsOf } from '../read/cells.ts';
import { isRead } from '../read/gid-table.ts';
import { totalOffset, type ObjectLayer } from '../read/layer.ts';
import type { ObjectData } from '../read/object.ts';
import type { BuildContext } from './context.ts';
import { picturesOf, place, sizeOf, type Picture } from './pictures.ts';
import { onWholePixels, type Pose } from './snapping.ts';

/** A tile object becomes a sprite. Shapes and text become objects that draw nothing, and hold their data. */
export function buildObject(
  data: ObjectData,
  layer: ObjectLayer,
  context: BuildContext,
  layerShown: boolean,
): GameObject {
  const { id, shape, size, text, tile } = data;
  const tileData = tile && isRead(tile.tileset) ? tile.tileset.tiles.get(tile.id) : undefined;
  const toScene = (point: Vec2): Vec2 => flipY(context.projection.project(point));
  const position = toScene(data.position);
  const points = data.points?.map((point) => vector.subtract(toScene(vector.add(data.position, point)), position));
  const tiled = { id, class: data.class || (tileData?.class ?? ''), shape, size, points, text, gid: tile?.gid };
  const object = new GameObject({
    name: data.name || undefined,
    visible: context.settings.selection.showsObject(data),
    position,
    rotation: 0 - data.rotation,
    opacity: data.opacity,
    blend: layer.blend,
    properties: { ...tileData?.properties, ...data.properties, tiled },
  });
  if (tile) context.attempt(layerShown && object.visible, () => showTile(object, position, data, layer, context));
  return object;
}

/** Makes a sprite of an object. A sprite's position is its centre, where Tiled's is the `anchor`. */
function showTile(object: GameObject, anchor: Vec2, data: ObjectData, layer: ObjectLayer, context: BuildContext): void {
  const { orientation } = context.map.grid;
  const tile = data.tile!;
  const refuse = (problem: string, fix: string) => tile.fields.error('gid', problem, fix);
  const { tileset, still, frames } = picturesOf(tile, context.lookOf(layer), refuse);
  const box: Vec2 = [data.size[0] || sizeOf(still)[0], data.size[1] || sizeOf(still)[1]];
  const [shareX, shareY] = tileset.anchor ?? [orientation === 'isometric' ? 0.5 : 0, 1];
  const boxCorner: Vec2 = [-shareX * box[0], (shareY - 1) * box[1]];
  const { diagonal, mirror, turn } = orientationOf(flipsOf(tile.flags, orientation === 'hexagonal'));

  const angle = 0 - (data.rotation + turn);
  const { oneToOne, smoothing } = context.settings;

  const poseOf = (picture: Picture): Pose => {
    const { size, centre } = place(picture, tileset, box, diagonal);
    const fromAnchor = mat3.transformPoint(mat3.rotation(0 - data.rotation), vector.add(boxCorner, centre));
    return { position: vector.add(anchor, fromAnchor), scale: vector.multiply(size, mirror), angle };
  };
  const stateOf = (picture: Picture) => {
    const exact = poseOf(picture);
    const snapped =
      oneToOne && angle % 90 === 0 ? onWholePixels(exact, sizeOf(picture), flipY(totalOffset(layer))) : undefined;
    const look = { texture: context.textureKey(picture.texture), region: picture.region };
    return { pose: snapped?.pose ?? exact, look: smoothing ? look : { ...look, ...snapped?.uvs } };
  };
  const states = (frames.length > 0 ? frames : [still]).map(stateOf);
  Object.assign(object, states[0].look, { mesh: 'quad' });
  Object.assign(object.transform, states[0].pose);
  if (frames.length === 0) return;

  const timing = frames.map(({ milliseconds }, index) => ({ tile: index, milliseconds }));
  // Unless the frames differ in it, the transform is left to game logic.
  const moves = new Set(states.map(({ pose }) => JSON.stringify(pose))).size > 1;
  object.animations = [
    (time) => {
      const { look, pose } = states[frameAt(timing, time)];
      Object.assign(object, look);
      if (moves) Object.assign(object.transform, pose);
    },
  ];
}

/** `TileFlip`s as a mirroring and then a clockwise turn in degrees. */
function orientationOf(flips: number): { diagonal: boolean; mirror: Vec2; turn: number } {
  const [x, y] = [flips & TileFlip.horizontal ? -1 : 1, flips & TileFlip.vertical ? -1 : 1];
  if (flips & TileFlip.diagonal) return { diagonal: true, mirror: [y, -x], turn: 90 };
  const turn = (flips & TileFlip.turn60 ? 60 : 0) + (flips & TileFlip.turn120 ? 120 : 0);
  return { diagonal: false, mirror: [x, y], turn };
}
