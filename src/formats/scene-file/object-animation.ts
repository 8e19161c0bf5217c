import { LIMITS } from '../../limits.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { GameObject } from '../../scene/game-object.ts';
import type { UniformValue } from '../../scene/mesh.ts';
import type { JsonPath } from '../json.ts';
import { Animator, bounded, color, numberList, scalar, stepped, type Kind } from './keyframes.ts';
import type { Locator } from './locator.ts';
import { checkReferences, type Lookups } from './object-checks.ts';
import type { ObjectData } from './object-schema.ts';

/** A number, a vector or a colour, as its first keyframe has it. */
const uniform: Kind<number | string | number[], UniformValue> = (values) => {
  const kind = values.some((value) => typeof value === 'string')
    ? color
    : typeof values[0] === 'number'
      ? scalar
      : numberList;
  const coding = (kind as Kind<unknown, UniformValue>)(values);
  return { ...coding, encode: (value) => (typeof value === 'string' ? coding.encode(value) : [value].flat()) };
};

export function animateObject(
  object: GameObject,
  data: ObjectData,
  lookups: Lookups,
  locator: Locator,
  path: JsonPath,
): void {
  const tracks = data.animate!;
  const animator = new Animator(locator, path, tracks);
  const parts =
    data.model === undefined ? [object] : [...object.children[0].walk()].filter(({ mesh }) => mesh !== undefined);
  const setOnParts =
    <Key extends keyof GameObject>(key: Key) =>
    (value: GameObject[Key]): void => {
      for (const part of parts) part[key] = value;
    };
  const setReference =
    <Key extends 'mesh' | 'texture' | 'region'>(key: Key) =>
    (value: GameObject[Key]): void => {
      if (parts[0]?.[key] === value) return;
      setOnParts(key)(value);
      for (const part of parts) checkReferences(part, lookups);
    };

  animator.playTransform(tracks, object.transform);
  animator.play('color', tracks.color, color, (value) => (object.color = value));
  animator.play('opacity', tracks.opacity, bounded(0, 1), (value) => (object.opacity = value));
  animator.play('visible', tracks.visible, stepped, (value) => (object.visible = value));
  animator.play('thickness', tracks.thickness, bounded(0, LIMITS.thickness), setOnParts('thickness'));
  animator.play('uvOffset', tracks.uvOffset, numberList<Vec2>, setOnParts('uvOffset'));
  animator.play('uvScale', tracks.uvScale, numberList<Vec2>, setOnParts('uvScale'));
  animator.play('morphWeights', tracks.morphWeights, numberList<number[]>, setOnParts('morphWeights'));
  animator.play('mesh', tracks.mesh, stepped<string>, setReference('mesh'));
  animator.play('texture', tracks.texture, stepped<string>, setReference('texture'));
  animator.play('region', tracks.region, stepped, setReference('region'));
  for (const [name, track] of Object.entries(tracks.uniforms ?? {})) {
    animator.play(['uniforms', name], track, uniform, (value) => {
      for (const part of parts) part.uniforms = { ...part.uniforms, [name]: value };
    });
    for (const part of parts) locator.within([...path, 'animate'], () => checkReferences(part, lookups));
  }
  object.animations = animator.animations;
}
