import { checkChoice, checkRange, checkVector } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Region } from '../math/bounds.ts';
import { toColor, WHITE, type Color, type ColorInput } from '../math/color.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import type { Vec2 } from '../math/vector.ts';
import { ALPHA_MODES, BLEND_MODES, type AlphaMode, type BlendMode } from '../shaders/surface-modes.ts';
import type { Animation } from './animation.ts';
import { Change, ChildList } from './child-list.ts';
import type { UniformValues } from './mesh.ts';
import type { TileMap } from './tile-map.ts';
import { Transform, type TransformOptions } from './transform.ts';

/** The bones that move a mesh. A skinned vertex follows its joints alone, and not the object's own transform. */
export interface Skin {
  readonly joints: readonly GameObject[];
  /** For each joint, from the mesh's space to the joint's own, in the pose that the mesh was made in. */
  readonly inverseBindMatrices: readonly Mat4[];
}

type Setting =
  | 'name'
  | 'visible'
  | 'mesh'
  | 'tilemap'
  | 'texture'
  | 'region'
  | 'uvScale'
  | 'uvOffset'
  | 'opacity'
  | 'blend'
  | 'alphaMode'
  | 'alphaCutoff'
  | 'doubleSided'
  | 'shader'
  | 'uniforms'
  | 'thickness'
  | 'parallax'
  | 'skin'
  | 'morphWeights'
  | 'properties';

export interface GameObjectOptions extends TransformOptions, Partial<Pick<GameObject, Setting>> {
  readonly color?: ColorInput;
  readonly children?: Iterable<GameObject>;
}

const NO_ANIMATIONS: readonly Animation[] = [];

/**
 * Something in a scene: a mesh, a tile map, or neither, which makes it a group (a layer) of its children.
 * In 2D an object is drawn before its children, and they in order.
 */
export class GameObject {
  name: string | undefined;
  readonly transform: Transform;
  /** False hides its children too. */
  visible: boolean;
  /** The key of a texture. */
  texture: string | undefined;
  /** The part of the texture to show, as if it were a texture of its own: a sprite in an atlas. */
  region: Region | undefined;
  /** Whether back faces are drawn in 3D. Default: the material's choice, or no. */
  doubleSided: boolean | undefined;
  /** Values for the shader's uniforms. */
  uniforms: UniformValues | undefined;
  /** Data for game logic. The renderer ignores it. */
  properties: Record<string, unknown> | undefined;
  /** @internal */
  childList: ChildList<GameObject> | undefined;
  /** @internal The descendants that have animations, which only the root of a tree keeps. */
  animated: Set<GameObject> | undefined;
  /** @internal */
  slot = 0;

  #parent: GameObject | undefined;
  #animations = NO_ANIMATIONS;
  #mesh: string | undefined;
  #tilemap: TileMap | undefined;
  #shader: string | undefined;
  #color = WHITE;
  #opacity = 1;
  #blend: BlendMode = 'normal';
  #alphaMode: AlphaMode | undefined;
  #alphaCutoff: number | undefined;
  #uvScale: Vec2 | undefined;
  #uvOffset: Vec2 | undefined;
  #thickness = 1;
  #parallax: Vec2 | undefined;
  #skin: Skin | undefined;
  #morphWeights: readonly number[] | undefined;

  constructor(options: GameObjectOptions = {}) {
    this.name = options.name;
    this.transform = new Transform(options, this);
    this.visible = options.visible ?? true;
    this.texture = options.texture;
    this.region = options.region;
    this.doubleSided = options.doubleSided;
    this.uniforms = options.uniforms;
    this.properties = options.properties;
    this.mesh = options.mesh;
    this.tilemap = options.tilemap;
    this.shader = options.shader;
    if (options.color !== undefined) this.color = options.color;
    this.opacity = options.opacity ?? 1;
    if (options.blend !== undefined) this.blend = options.blend;
    this.alphaMode = options.alphaMode;
    this.alphaCutoff = options.alphaCutoff;
    this.uvScale = options.uvScale;
    this.uvOffset = options.uvOffset;
    this.thickness = options.thickness ?? 1;
    this.parallax = options.parallax;
    this.skin = options.skin;
    this.morphWeights = options.morphWeights;
    if (options.children) for (const child of options.children) this.add(child);
  }

  /** The key of a mesh; `quad` and `cube` are built in. */
  get mesh(): string | undefined {
    return this.#mesh;
  }
  set mesh(key: string | undefined) {
    this.#mesh = key;
    this.boundsChanged();
  }

  get tilemap(): TileMap | undefined {
    return this.#tilemap;
  }
  set tilemap(map: TileMap | undefined) {
    this.#tilemap = map;
    this.boundsChanged();
  }

  /** The key of a shader; `unlit` and `lambert` are built in. Default: the material's, or `unlit`. */
  get shader(): string | undefined {
    return this.#shader;
  }
  set shader(key: string | undefined) {
    this.#shader = key;
    this.boundsChanged();
  }

  /** Multiplies what the object draws. A group's colour tints its children. */
  get color(): Color {
    return this.#color;
  }
  set color(value: ColorInput) {
    this.#color = toColor(value);
  }

  /** From 0 to 1. It multiplies that of each child. */
  get opacity(): number {
    return this.#opacity;
  }
  set opacity(value: number) {
    this.#opacity = checkRange('opacity', value, 0, 1);
  }

  get blend(): BlendMode {
    return this.#blend;
  }
  set blend(mode: BlendMode) {
    this.#blend = checkChoice('blend', mode, BLEND_MODES);
  }

  /** Default: the material's, or `auto`. */
  get alphaMode(): AlphaMode | undefined {
    return this.#alphaMode;
  }
  set alphaMode(mode: AlphaMode | undefined) {
    this.#alphaMode = mode && checkChoice('alphaMode', mode, ALPHA_MODES);
  }

  /** The least alpha that `cutout` keeps. Default: the material's, or 0.5. */
  get alphaCutoff(): number | undefined {
    return this.#alphaCutoff;
  }
  set alphaCutoff(value: number | undefined) {
    this.#alphaCutoff = value === undefined ? value : checkRange('alphaCutoff', value, 0, 1);
  }

  /** The texture is sampled at uv · `uvScale` + `uvOffset`. */
  get uvScale(): Vec2 | undefined {
    return this.#uvScale;
  }
  set uvScale(value: Vec2 | undefined) {
    this.#uvScale = value && checkVector('uvScale', value, 2);
  }

  get uvOffset(): Vec2 | undefined {
    return this.#uvOffset;
  }
  set uvOffset(value: Vec2 | undefined) {
    this.#uvOffset = value && checkVector('uvOffset', value, 2);
  }

  /** Pixels across a line or a point. */
  get thickness(): number {
    return this.#thickness;
  }
  set thickness(pixels: number) {
    this.#thickness = checkRange('thickness', pixels, 0, LIMITS.thickness);
    this.boundsChanged();
  }

  /** How fast it scrolls with a 2D camera: 1 is with the world, and 0 not at all. It multiplies down a hierarchy. */
  get parallax(): Vec2 | undefined {
    return this.#parallax;
  }
  set parallax(value: Vec2 | undefined) {
    this.#parallax = value && checkVector('parallax', value, 2);
    this.boundsChanged();
  }

  get skin(): Skin | undefined {
    return this.#skin;
  }
  set skin(skin: Skin | undefined) {
    if (skin && skin.joints.length !== skin.inverseBindMatrices.length) {
      throw new InputError({ place: 'skin', problem: 'each joint needs one inverse bind matrix' });
    }
    for (const matrix of skin?.inverseBindMatrices ?? []) checkVector('skin.inverseBindMatrices', matrix, 16);
    this.#skin = skin;
    this.boundsChanged();
  }

  /** How much of each of the mesh's morph targets to add. */
  get morphWeights(): readonly number[] | undefined {
    return this.#morphWeights;
  }
  set morphWeights(weights: readonly number[] | undefined) {
    this.#morphWeights = weights && checkVector('morphWeights', weights);
    this.boundsChanged();
  }

  get parent(): GameObject | undefined {
    return this.#parent;
  }

  /** A copy of the list, so it is safe to add and remove children while going through it. */
  get children(): GameObject[] {
    return this.childList?.toArray() ?? [];
  }

  /** From the object's own space to the world's: the product of its ancestors' matrices and its own. */
  get worldMatrix(): Mat4 {
    const { matrix } = this.transform;
    return this.#parent ? mat4.multiply(this.#parent.worldMatrix, matrix) : matrix;
  }

  /** What plays while the object is in a scene. */
  get animations(): readonly Animation[] {
    return this.#animations;
  }
  set animations(animations: readonly Animation[]) {
    this.#animations = animations;
    (this.#root().animated ??= new Set()).add(this);
  }

  /** Makes `child` the last child, taking it from any other parent, and returns it. */
  add<T extends GameObject>(child: T): T {
    let depth = 0;
    for (const ancestor of this.#lineage()) {
      if (ancestor === child) throw new InputError({ place: 'children', problem: 'an object cannot contain itself' });
      depth++;
    }
    if (depth + child.#height() > LIMITS.nesting) {
      throw new InputError({ place: 'children', problem: `objects are nested more than ${LIMITS.nesting} deep` });
    }
    child.remove();
    child.#parent = this;
    (this.childList ??= new ChildList()).add(child);
    for (const object of child.animated ?? []) (this.#root().animated ??= new Set()).add(object);
    child.animated = undefined;
    this.boundsChanged();
    return child;
  }

  /** Takes the object, with its children, out of its parent. */
  remove(): void {
    const parent = this.#parent;
    if (!parent) return;
    const { animated } = this.#root();
    if (animated?.size) this.animated = new Set(this.walk().filter((object) => animated.delete(object)));
    parent.childList!.remove(this);
    parent.boundsChanged();
    this.#parent = undefined;
  }

  /** The object and all of its descendants, in drawing order. */
  *walk(): Generator<GameObject, void> {
    const pending: GameObject[] = [this];
    for (let object = pending.pop(); object; object = pending.pop()) {
      yield object;
      if (object.childList) for (const child of object.children.reverse()) pending.push(child);
    }
  }

  /** The first object of that name, among this one and its descendants. */
  find(name: string): GameObject | undefined {
    return this.walk().find((object) => object.name === name);
  }

  /** @internal Tells the spatial indexes above that the object's bounds are out of date. */
  boundsChanged(): void {
    const parent = this.#parent;
    if (parent?.childList!.report(this.slot, Change.reshaped)) parent.boundsChanged();
  }

  /** @internal `boundsChanged`, when only the position has. */
  moved(x: number, y: number, z: number): void {
    const parent = this.#parent;
    if (parent?.childList!.reportMove(this.slot, x, y, z)) parent.boundsChanged();
  }

  #lineage(): GameObject[] {
    return this.#parent ? [this, ...this.#parent.#lineage()] : [this];
  }

  #root(): GameObject {
    return this.#parent ? this.#parent.#root() : this;
  }

  #height(): number {
    return this.childList?.slots.reduce((most, child) => Math.max(most, child ? child.#height() + 1 : 0), 0) ?? 0;
  }
}
