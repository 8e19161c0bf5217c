import { EMPTY_BOX, unite, type Box } from '../math/bounds.ts';
import type { Color } from '../math/color.ts';
import type { Shader } from '../shaders/shader.ts';
import type { AlphaMode } from '../shaders/surface-modes.ts';
import { Geometry, type GeometryOptions } from './geometry.ts';
import type { Texture } from './texture.ts';

/** A value for one of a shader's uniforms. A string is a texture's key or, for a vector, a colour. */
export type UniformValue = number | boolean | string | readonly number[] | Texture;
export type UniformValues = Readonly<Record<string, UniformValue | undefined>>;

/** The look that a model file gives a part. An object's own settings replace these, and its colour multiplies. */
export interface Material {
  readonly color?: Color;
  readonly texture?: Texture;
  readonly shader?: Shader;
  readonly uniforms?: UniformValues;
  readonly alphaMode?: AlphaMode;
  readonly alphaCutoff?: number;
  readonly doubleSided?: boolean;
}

export interface MeshPart {
  readonly geometry: Geometry;
  readonly material?: Material;
}

/** What an object draws: one geometry, or several with a material each. */
export class Mesh {
  readonly parts: readonly MeshPart[];
  readonly bounds: Box;

  constructor(source: GeometryOptions | readonly MeshPart[]) {
    this.parts = 'positions' in source ? [{ geometry: new Geometry(source) }] : source;
    this.bounds = this.parts.reduce((box, part) => unite(box, part.geometry.bounds), EMPTY_BOX);
  }
}
