import { GameObject } from '../../scene/game-object.ts';
import { nextIdentity } from '../../scene/identity.ts';
import type { Light } from '../../scene/light.ts';
import { Mesh } from '../../scene/mesh.ts';
import type { InstanceOptions, Model } from '../../scene/model.ts';
import type { Scene } from '../../scene/scene.ts';
import { clipIndex, type Contents } from './contents.ts';
import type { GltfFile } from './gltf-file.ts';
import { transformOf, type Node } from './hierarchy.ts';
import { lightOf } from './lights.ts';
import { materialOf, shadingFor, type Shading } from './materials.ts';

/** One copy of a model's objects. */
export interface Instance {
  readonly group: GameObject;
  /** By node. */
  readonly objects: ReadonlyMap<number, GameObject>;
  readonly lights: readonly Light[];
  /** Of the clip that plays, in seconds, or 0. */
  readonly duration: number;
}

export class GltfModel implements Model {
  readonly #gltf: GltfFile;
  readonly #contents: Contents;
  /** Two files may share a path, when they are loaded from bytes or loaded again. */
  readonly #identity = nextIdentity();
  readonly #meshes = new Map<string, Mesh>();

  constructor(gltf: GltfFile, contents: Contents) {
    this.#gltf = gltf;
    this.#contents = contents;
  }

  instantiate(scene: Scene, options?: InstanceOptions): GameObject {
    const { group, lights } = this.build(scene, options);
    for (const light of lights) scene.lights.push(light);
    return group;
  }

  /** Like `instantiate`, but leaves the lights to the caller. */
  build(scene: Scene, { clip, shader }: InstanceOptions = {}): Instance {
    const { nodes, copies } = this.#contents;
    const group = new GameObject();
    const objects = new Map<number, GameObject>();
    const hidden = new Set<GameObject>();
    const lights: Light[] = [];
    for (const node of nodes) {
      const parent = node.parent === undefined ? group : objects.get(node.parent)!;
      const object = parent.add(this.#gltf.blame(['nodes', node.index], () => objectOf(node)));
      objects.set(node.index, object);
      if (!object.visible || hidden.has(parent)) hidden.add(object);
      else lights.push(...this.#lightsOf(node, object));
    }

    const bearers = new Map<number, GameObject[]>();
    for (const node of nodes) {
      if (!node.isShown || node.definition.mesh === undefined) continue;
      const object = objects.get(node.index)!;
      const list = copies.get(node.index)?.map((transform) => object.add(new GameObject(transform))) ?? [object];
      const look = this.#lookOf(node, scene, shader, objects);
      for (const bearer of list) Object.assign(bearer, look);
      bearers.set(node.index, list);
    }

    const index = clipIndex(this.#gltf, clip);
    if (index === undefined) return { group, objects, lights, duration: 0 };
    const playing = this.#contents.clips.get(index);
    if (!playing) throw new Error(`animations[${index}] was not among the uses that the model was loaded for`);
    const play = playing.bind(
      (node, isMesh) => (isMesh ? bearers.get(node) : objects.has(node) && [objects.get(node)!]) || [],
    );
    group.animations = [play];
    return { group, objects, lights, duration: playing.duration };
  }

  #lightsOf({ definition, index }: Node, object: GameObject): Light[] {
    const light = definition.extensions.KHR_lights_punctual?.light;
    const from = ['nodes', index, 'extensions', 'KHR_lights_punctual', 'light'];
    return light === undefined ? [] : [lightOf(this.#gltf.get('lights', light, from), object)];
  }

  /** The settings of the objects that draw a node's mesh. */
  #lookOf(
    { definition }: Node,
    scene: Scene,
    shader: string | undefined,
    objects: Instance['objects'],
  ): Partial<GameObject> {
    const shading = shadingFor(shader);
    const skeleton = definition.skin === undefined ? undefined : this.#contents.skeletons.get(definition.skin);
    const weights = [definition.weights, this.#gltf.get('meshes', definition.mesh!, []).weights];
    return {
      mesh: this.#meshKey(definition.mesh!, shading, scene),
      shader: shading === 'other' ? shader : undefined,
      skin: skeleton && { ...skeleton, joints: skeleton.joints.map((joint) => objects.get(joint)!) },
      morphWeights: weights.find((list) => list.length > 0),
    };
  }

  /** Puts a mesh in the scene's resources. Instances share it, and every shading shares its geometry. */
  #meshKey(index: number, shading: Shading, { resources }: Scene): string | undefined {
    const { meshes, textures } = this.#contents;
    const parts = meshes.get(index)!;
    if (parts.length === 0) return undefined;
    const key = `${this.#gltf.path}#${this.#identity}/meshes/${index}/${shading}`;
    const mesh = this.#meshes.getOrInsertComputed(
      key,
      () =>
        new Mesh(
          parts.map(({ geometry, finish }) => ({
            geometry,
            material: materialOf(finish, geometry, shading, textures),
          })),
        ),
    );
    if (!resources.meshes.has(key)) resources.meshes.set(key, mesh);
    return key;
  }
}

function objectOf({ definition, isShown }: Node): GameObject {
  const { name, extras, extensions } = definition;
  return new GameObject({
    ...transformOf(definition),
    name,
    visible: isShown && (extensions.KHR_node_visibility?.visible ?? true),
    properties: extras && typeof extras === 'object' ? structuredClone(extras as Record<string, unknown>) : undefined,
  });
}
