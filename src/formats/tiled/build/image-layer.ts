import { modulo } from '../../../math/scalar.ts';
import { vector } from '../../../math/vector.ts';
import { GameObject } from '../../../scene/game-object.ts';
import { flipY, moveRect } from '../geometry/rect.ts';
import { totalOffset, type ImageLayer } from '../read/layer.ts';
import type { BuildContext } from './context.ts';
import { textureOf } from './textures.ts';

/** The sprite that shows a layer's picture, with its top left at the layer's origin. */
export function buildImage(layer: ImageLayer, context: BuildContext): GameObject | undefined {
  if (!layer.image) return undefined;
  const [repeatsX, repeatsY] = layer.repeat;
  const wrap = [repeatsX ? 'repeat' : 'clamp', repeatsY ? 'repeat' : 'clamp'] as const;
  const texture = textureOf(layer.image, { ...context.lookOf(layer), wrap });
  const { image } = texture;
  const backdrop = moveRect(context.settings.backdrop, vector.scale(totalOffset(layer), -1));
  const [x, width] = repeatsX ? [backdrop.x, backdrop.width] : [0, image.width];
  const [y, height] = repeatsY ? [backdrop.y, backdrop.height] : [0, image.height];
  const sprite = new GameObject({
    mesh: 'quad',
    texture: context.textureKey(texture),
    blend: layer.blend,
    position: flipY([x + width / 2, y + height / 2]),
    scale: [width, height],
  });
  if (repeatsX || repeatsY) {
    sprite.uvScale = [width / image.width, height / image.height];
    sprite.uvOffset = [modulo(x / image.width, 1), modulo(-(y + height) / image.height, 1)];
  }
  return sprite;
}
