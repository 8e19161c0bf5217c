import * as v from 'valibot';
import { LIMITS } from '../../limits.ts';
import { ALPHA_MODES, BLEND_MODES } from '../../shaders/surface-modes.ts';
import { tilemap } from './resource-schemas.ts';
import {
  between,
  choice,
  described,
  dictionary,
  either,
  flag,
  isNot,
  list,
  number,
  numbers,
  object,
  optional,
  text,
} from './shapes.ts';
import { animate, color, point, region, rotation, scale, track, tracks, vec2, vec3 } from './value-schemas.ts';

const uniform = either('a number, a vector, a colour, the key of a texture, true or false', {
  number,
  boolean: flag,
  string: text,
  array: list(number),
});

const settings = {
  name: optional(text, 'For finding it, and for --hide-layer.'),
  visible: optional(flag, 'False hides it and its children.'),
  position: optional(point, "In the parent's space, with +y up."),
  rotation: optional(rotation, 'Degrees, { yaw, pitch, roll }, { axis, angle } or a quaternion.'),
  lookAt: optional(vec3, "In place of a rotation: a point in the parent's space that its +z faces."),
  scale: optional(scale, 'A number, or one for each axis.'),
  mesh: optional(text, 'The key of a mesh; "quad" and "cube" are built in.'),
  tilemap: optional(tilemap, "A grid of tiles, with its top left corner at the object's position."),
  model: optional(text, 'The key of a model.'),
  clip: optional(
    either("a clip's name or index, or false", { string: text, number, boolean: v.literal(false, isNot('a clip')) }),
    "The model's animation to play, by name or index; false plays none. Default: the first.",
  ),
  texture: optional(text, 'The key of a texture.'),
  region: optional(region, 'The part of the texture to show: [x, y, width, height] in texels from the top left.'),
  uvScale: optional(vec2, 'The texture is sampled at uv · uvScale + uvOffset.'),
  uvOffset: optional(vec2, 'The texture is sampled at uv · uvScale + uvOffset.'),
  color: optional(color, 'Multiplies what it and its children draw. Default: white.'),
  opacity: optional(between(0, 1), 'Multiplies the alpha of what it and its children draw.'),
  blend: optional(choice(BLEND_MODES), 'How it mixes with what is behind. Default: "normal".'),
  alphaMode: optional(choice(ALPHA_MODES), 'What alpha does. Default: "auto".'),
  alphaCutoff: optional(between(0, 1), 'The least alpha that "cutout" keeps. Default: 0.5.'),
  doubleSided: optional(flag, 'Whether back faces are drawn in 3D.'),
  shader: optional(text, '"unlit" (the default), "lambert", "pbr", "toon", "water" or "dissolve".'),
  uniforms: optional(dictionary(uniform), "Values for the shader's uniforms."),
  thickness: optional(between(0, LIMITS.thickness), 'Pixels across a line or a point. Default: 1.'),
  parallax: optional(vec2, 'How fast it scrolls with a 2D camera: 1 is with the world, and 0 not at all.'),
  skin: optional(
    object({
      joints: described(list(text), "The names of the objects that the mesh's joints follow."),
      inverseBindMatrices: optional(
        list(numbers<readonly number[]>(16, 16, 'a matrix of 16 numbers')),
        "For each joint, from the mesh's space to its own, by columns. Default: from the pose before any animation.",
      ),
    }),
    'The bones that move the mesh.',
  ),
  morphWeights: optional(list(number), "How much of each of the mesh's morph targets to add."),
  properties: optional(dictionary(v.unknown()), 'Data for game logic. The renderer ignores it.'),
  animate: animate({
    position: tracks.point,
    rotation: tracks.rotation,
    scale: tracks.scale,
    color: tracks.color,
    opacity: tracks.number,
    thickness: tracks.number,
    uvOffset: tracks.vec2,
    uvScale: tracks.vec2,
    morphWeights: track(list(number)),
    visible: track(flag),
    region: track(region),
    texture: tracks.key,
    mesh: tracks.key,
    uniforms: dictionary(
      track(either('a number, a vector or a colour', { number, string: text, array: list(number) })),
    ),
  }),
};

export interface ObjectData extends v.InferOutput<ReturnType<typeof object<typeof settings>>> {
  children?: ObjectData[];
}

export const gameObject: v.GenericSchema<ObjectData> = object({
  ...settings,
  children: optional(list(v.lazy(() => gameObject)), 'Objects that move with this one. In 2D they are drawn after it.'),
});
