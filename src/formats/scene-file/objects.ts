import { InputError, suggest } from '../../errors.ts';
import { toColor, type Color } from '../../math/color.ts';
import { mat4 } from '../../math/matrix4.ts';
import { GameObject } from '../../scene/game-object.ts';
import type { Model } from '../../scene/model.ts';
import type { Scene } from '../../scene/scene.ts';
import type { JsonPath } from '../json.ts';
import type { Locator } from './locator.ts';
import { NameIndex } from './names.ts';
import { animateObject } from './object-animation.ts';
import { checkContent, checkReferences, PART_SETTINGS, type Lookups } from './object-checks.ts';
import type { ObjectCount } from './object-count.ts';
import type { ObjectData } from './object-schema.ts';
import { buildTileMap } from './tiles.ts';

interface Supplies extends Lookups {
  readonly models: ReadonlyMap<string, Model>;
  readonly count: ObjectCount;
}

interface Built {
  readonly object: GameObject;
  readonly data: ObjectData;
  readonly path: JsonPath;
}

/** Adds the file's objects to a scene that has its resources and its camera. */
export function addObjects(
  objects: readonly ObjectData[],
  scene: Scene,
  { models, count, ...lookups }: Supplies,
  locator: Locator,
): NameIndex {
  const colors = new Map<string, Color>();
  const skinned: Built[] = [];
  const animated: Built[] = [];

  function instantiate({ model: key, clip, shader }: ObjectData): GameObject {
    const model = models.get(key!);
    if (!model) {
      const fix = suggest(key!, models.keys()) ?? 'Declare it under "models"';
      throw new InputError({ place: 'model', problem: `there is no model "${key}"`, fix });
    }
    const instance = model.instantiate(scene, { clip, shader });
    count.addModel(key!, () => [...instance.walk()].length);
    return instance;
  }

  function add(data: ObjectData, parent: GameObject, path: JsonPath): void {
    const object = locator.within(path, () => {
      checkContent(data);
      const { color, tilemap } = data;
      const made = new GameObject({
        ...data,
        color: typeof color === 'string' ? colors.getOrInsertComputed(color, toColor) : color,
        tilemap: tilemap && locator.within([...path, 'tilemap'], () => buildTileMap(tilemap, scene.resources)),
        skin: undefined,
        children: undefined,
      });
      checkReferences(made, lookups);
      if (data.lookAt) made.transform.lookAt(data.lookAt);
      parent.add(made);
      if (data.model !== undefined) dress(made.add(instantiate(data)), data);
      return made;
    });
    if (data.skin) skinned.push({ object, data, path });
    if (data.animate) animated.push({ object, data, path });
    data.children?.forEach((child, i) => add(child, object, [...path, 'children', i]));
  }

  objects.forEach((data, i) => add(data, scene.root, ['objects', i]));
  const names = new NameIndex(scene.root);
  // Skins come first, since they are bound in the pose that the file gives before any animation.
  for (const built of skinned) bindSkin(built, scene, names, locator);
  for (const { object, data, path } of animated) animateObject(object, data, lookups, locator, path);
  return names;
}

/** Hands the settings that children do not inherit on to the parts of a model. */
function dress(instance: GameObject, data: ObjectData): void {
  const given = PART_SETTINGS.filter((key) => data[key] !== undefined);
  if (given.length === 0) return;
  const settings = Object.fromEntries(given.map((key) => [key, data[key]]));
  for (const part of instance.walk()) {
    if (part.mesh !== undefined || part.tilemap)
      Object.assign(part, settings, data.uniforms && { uniforms: { ...part.uniforms, ...data.uniforms } });
  }
}

function bindSkin({ object, data, path }: Built, scene: Scene, names: NameIndex, locator: Locator): void {
  const skin = data.skin!;
  const atJoint = <T>(i: number, build: () => T): T => locator.at([...path, 'skin', 'joints', i], build);
  const joints = skin.joints.map((name, i) => atJoint(i, () => names.get(name, object)));
  const restMatrix = (joint: GameObject) => {
    const toJoint = mat4.invert(joint.worldMatrix);
    if (toJoint) return mat4.multiply(toJoint, object.worldMatrix);
    throw new InputError({ problem: `"${joint.name}" has a scale of 0, so nothing can be bound to it` });
  };
  const inverseBindMatrices = skin.inverseBindMatrices ?? joints.map((joint, i) => atJoint(i, () => restMatrix(joint)));
  locator.within(path, () => {
    for (const { geometry } of scene.resources.meshes.get(data.mesh!).parts) {
      if (!geometry.joints) throw new InputError({ place: 'skin', problem: `the mesh "${data.mesh}" has no "joints"` });
      const missing = geometry.joints.find((joint) => joint >= joints.length);
      if (missing === undefined) continue;
      throw new InputError({
        place: 'skin.joints',
        problem: `the mesh uses joint ${missing}, but only ${joints.length} are named`,
        fix: 'Joints are counted from 0',
      });
    }
    object.skin = { joints, inverseBindMatrices };
  });
}
