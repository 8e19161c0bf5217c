import type { Region } from '../math/bounds.ts';
import type { Color } from '../math/color.ts';
import type { Shape, TintKind } from '../pipeline/draw-state.ts';
import { numberOf } from '../pipeline/interning.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import { Style } from '../pipeline/style.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { Material } from '../scene/mesh.ts';
import type { ResourceRepository } from '../scene/resources.ts';
import { unlit } from '../shaders/built-in.ts';
import { defineShader, type Shader } from '../shaders/shader.ts';
import { uniformData, viewOf } from './uniform-data.ts';

/** Finds a value by a path of keys. Neighbouring objects are mostly alike, so each step remembers its last. */
class Trie<T> {
  value: T | undefined;
  #lastKey: unknown = this;
  #last: Trie<T> = this;
  #others: Map<unknown, Trie<T>> | undefined;

  at(key: unknown): Trie<T> {
    return key === this.#lastKey ? this.#last : this.#turnTo(key);
  }

  #turnTo(key: unknown): Trie<T> {
    if (this.#last !== this) this.#others ??= new Map([[this.#lastKey, this.#last]]);
    this.#lastKey = key;
    return (this.#last = this.#others?.getOrInsertComputed(key, () => new Trie()) ?? new Trie());
  }
}

const outlineShaders = new WeakMap<Shader, Shader>();

/** The same vertices, in a plain colour. */
const outlineShaderOf = (shader: Shader): Shader =>
  outlineShaders.getOrInsertComputed(shader, () => defineShader({ ...shader, fragment: ({ tint }) => tint }));

export const tintKindOf = (tint: Color): TintKind =>
  tint[3] < 1 ? 'alpha' : tint[0] * tint[1] * tint[2] === 1 ? 'none' : 'color';

/** The style of each object in a region. Objects that look alike share one. */
export class Styles {
  readonly #pipeline: Pipeline;
  readonly #resources: ResourceRepository;
  readonly #wireframe: boolean;
  readonly #known = new Trie<Style>();
  #shape: Shape | undefined;
  #shapeNumber = 0;

  constructor(pipeline: Pipeline, resources: ResourceRepository, wireframe: boolean) {
    this.#pipeline = pipeline;
    this.#resources = resources;
    this.#wireframe = wireframe;
  }

  shaderOf({ shader }: GameObject, material: Material | undefined): Shader {
    return shader === undefined ? (material?.shader ?? unlit) : this.#resources.shaders.get(shader);
  }

  /** A tile, or a chunk of them, is a material of its own, whose texture replaces the object's. */
  of(
    object: GameObject,
    material: Material | undefined,
    shape: Shape,
    tint: TintKind,
    repeats: boolean,
    isTile = false,
    region = object.region,
  ): Style {
    if (shape !== this.#shape) this.#shapeNumber = numberOf((this.#shape = shape));
    let node = this.#known
      .at(tint)
      .at(repeats)
      .at(object.blend)
      .at(object.alphaMode)
      .at(object.alphaCutoff)
      .at(object.doubleSided)
      .at(object.shader);
    node = node.at(this.#shapeNumber).at(material).at(object.texture).at(object.uniforms);
    if (region) node = node.at(region[0]).at(region[1]).at(region[2]).at(region[3]);
    return (node.value ??= this.#make(object, material, shape, tint, repeats, isTile, region));
  }

  #make(
    object: GameObject,
    material: Material | undefined,
    shape: Shape,
    tint: TintKind,
    repeats: boolean,
    isTile: boolean,
    region: Region | undefined,
  ): Style {
    const resources = this.#resources;
    const shader = this.shaderOf(object, material);
    const texture = object.texture === undefined || isTile ? material?.texture : resources.textures.get(object.texture);
    const alphaMode = this.#wireframe ? 'auto' : (object.alphaMode ?? material?.alphaMode ?? 'auto');
    const inherited = shader === material?.shader ? material.uniforms : undefined;
    const isFlat = this.#pipeline.state.projection === 'flat';
    const look = {
      shader: this.#wireframe ? outlineShaderOf(shader) : shader,
      texture: texture && viewOf(texture, { region, repeats, opaque: alphaMode === 'opaque' }),
      uniforms: uniformData(shader, object.uniforms, inherited, resources),
      tint,
      alphaMode,
      alphaCutoff: object.alphaCutoff ?? material?.alphaCutoff ?? 0.5,
      blend: this.#wireframe ? 'normal' : object.blend,
      depthTest: !isFlat,
      doubleSided: isFlat || isTile || (object.doubleSided ?? material?.doubleSided ?? false),
    };
    return new Style(this.#pipeline, look, shape);
  }
}
