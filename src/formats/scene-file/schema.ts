// The one definition of a scene file. It gives the validation, the types and scene.schema.json.
import * as v from 'valibot';
import { LIMITS } from '../../limits.ts';
import { RENDER_MODES, SAMPLE_COUNTS } from '../../scene/scene.ts';
import { gameObject } from './object-schema.ts';
import { mesh, model, texture, tileset } from './resource-schemas.ts';
import {
  atLeast,
  between,
  byType,
  choice,
  described,
  dictionary,
  either,
  flag,
  isNot,
  list,
  number,
  object,
  optional,
  positive,
  text,
  whole,
} from './shapes.ts';
import { animate, color, pictureSize, point, rotation, tracks, vec3 } from './value-schemas.ts';

const targetName = described(text, 'The name of an object.');

const placement = {
  position: optional(point, "In 2D, the point at the viewport's centre. Default: the origin."),
  rotation: optional(rotation, 'Unrotated, a 3D camera looks along +z.'),
  follow: optional(
    either("an object's name, or an object", {
      string: targetName,
      object: object({
        target: targetName,
        rate: optional(positive, 'The gap to the target shrinks by a factor of e^rate a second. Default: 2.'),
        offset: optional(point, 'From the target to the point that the camera is aimed at.'),
        mode: optional(
          choice(['move', 'turn']),
          'In 3D, "move" travels with the target and "turn" stays in place. Default: "move".',
        ),
      }),
    }),
    'An object that the camera follows smoothly.',
  ),
};

const lens = {
  ...placement,
  lookAt: optional(
    either("a point or an object's name", { array: vec3, string: targetName }),
    'What the camera keeps facing.',
  ),
  up: optional(vec3, 'Which way is up with "lookAt". Default: [0, 1, 0].'),
  near: optional(number, 'The least distance that is drawn. Default: 0.1.'),
  far: optional(number, 'The greatest distance that is drawn. Default: 5000.'),
  parent: optional(text, 'The name of an object that carries the camera.'),
  bounds: optional(object({ min: vec3, max: vec3 }), 'The box that the camera stays in.'),
};
const placementTracks = { position: tracks.point, rotation: tracks.rotation };
const lensTracks = { ...placementTracks, lookAt: tracks.vec3, up: tracks.vec3 };

const camera = byType(
  {
    '2d': object({
      type: v.optional(v.literal('2d')),
      ...placement,
      zoom: optional(positive, 'Pixels to a unit. Default: 1.'),
      bounds: optional(
        object({ left: number, bottom: number, right: number, top: number }),
        'The part of the world that the view stays within.',
      ),
      animate: animate({ ...placementTracks, zoom: tracks.number }),
    }),
    perspective: object({
      type: v.literal('perspective'),
      ...lens,
      fov: optional(number, 'The full vertical field of view in degrees. Default: 60.'),
      animate: animate({ ...lensTracks, fov: tracks.number }),
    }),
    orthographic: object({
      type: v.literal('orthographic'),
      ...lens,
      height: optional(positive, 'World units from the bottom of the view to the top. Default: one for each pixel.'),
      animate: animate({ ...lensTracks, height: tracks.number }),
    }),
  },
  '2d',
);

const glow = {
  color: optional(color, 'Default: white.'),
  intensity: optional(atLeast(0), 'Multiplies the colour. Default: 1.'),
};
const glowTracks = { color: tracks.color, intensity: tracks.number };
const parent = optional(text, 'The name of an object that carries the light.');
const direction = described(vec3, 'The way that the light travels.');
const lamp = {
  ...glow,
  parent,
  position: vec3,
  range: optional(positive, 'The distance at which the light has faded to nothing. Default: none.'),
  falloff: optional(
    choice(['none', 'inverse-square']),
    'With "inverse-square", the intensity holds at a distance of 1.',
  ),
};

const light = byType({
  ambient: object({ type: v.literal('ambient'), ...glow, animate: animate(glowTracks) }),
  directional: object({
    type: v.literal('directional'),
    ...glow,
    parent,
    direction,
    shadows: optional(flag, 'Whether it casts shadows. One light in a scene may.'),
    animate: animate({ ...glowTracks, direction: tracks.vec3 }),
  }),
  point: object({ type: v.literal('point'), ...lamp, animate: animate({ ...glowTracks, position: tracks.vec3 }) }),
  spot: object({
    type: v.literal('spot'),
    ...lamp,
    direction,
    innerAngle: optional(between(0, 180), 'Degrees from the axis at which the light starts to fade. Default: 0.'),
    outerAngle: optional(between(0, 180), 'Degrees from the axis at which it is gone. Default: 45.'),
    animate: animate({ ...glowTracks, position: tracks.vec3, direction: tracks.vec3 }),
  }),
});

const samples = optional(choice(SAMPLE_COUNTS), 'Samples a pixel, for anti-aliasing.');

const grid = object({
  spacing: optional(positive, 'Units between lines. Default: 10 in 2D, 100 in 3D.'),
  cells: optional(whole(1, 10_000), 'Cells along a side of the 3D floor. Default: 6.'),
  color: v.optional(color),
});

const golden = object({
  name: optional(text, 'The golden is NAME.name.png, or NAME.png without one.'),
  time: optional(number, 'Seconds.'),
  mode: v.optional(choice(RENDER_MODES)),
  samples,
  size: optional(pictureSize, 'Replaces the viewport.'),
  scale: optional(positive, 'Gives the same view in more or fewer pixels.'),
  hideLayers: optional(list(text), 'Names of objects and groups to leave out.'),
});

export const sceneFile = object({
  $schema: optional(text, 'Where editors find this schema.'),
  version: v.optional(v.literal(1, isNot('a version that this ckrender reads', 'Write 1, or update ckrender'))),
  viewport: optional(pictureSize, 'Width and height in pixels. Default: [800, 600].'),
  background: optional(color, 'Any colour, "transparent" too. Default: "#f5f5f5".'),
  samples,
  grid: optional(
    either('true, false or an object', { boolean: flag, object: grid }),
    'In 2D a grid with axes; in 3D a floor.',
  ),
  gizmo: optional(flag, "Whether a 3D picture shows the world's axes in its corner."),
  textures: optional(dictionary(texture), 'PNG, JPEG and WebP pictures, by key.'),
  meshes: optional(dictionary(mesh), 'OBJ files and vertex lists, by key.'),
  models: optional(dictionary(model), 'glTF, OBJ and Tiled files, by key.'),
  tilesets: optional(dictionary(tileset), 'The tiles that tile maps show, by key.'),
  camera: optional(camera, 'Default: a 2D camera at the origin.'),
  lights: optional(
    v.pipe(list(light), v.maxLength(LIMITS.lights, `the limit is ${LIMITS.lights} lights`)),
    'For the lit shaders.',
  ),
  objects: optional(list(gameObject), 'In 2D they are drawn in this order.'),
  goldens: optional(list(golden), 'The pictures that "ckrender test" checks. Default: one, at time 0.'),
});

export type SceneData = v.InferOutput<typeof sceneFile>;
export type CameraData = v.InferOutput<typeof camera>;
export type LightData = v.InferOutput<typeof light>;
