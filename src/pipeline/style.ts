import type { Shader } from '../shaders/shader.ts';
import type { AlphaMode, BlendMode } from '../shaders/surface-modes.ts';
import type { Switches } from '../shaders/uniforms.ts';
import { quadShapeOf, type QuadShape, type Shape, type TintKind } from './draw-state.ts';
import type { Pipeline } from './pipeline.ts';
import { programFor, type Program } from './programs.ts';
import { MaterialRecord } from './records.ts';
import type { TextureView } from './texture-upload.ts';

/** A uniform's floats, its choice, or its texture if it was given one. */
export type UniformData = readonly number[] | boolean | TextureView | undefined;

/** How a surface is shaded. */
export interface Look {
  readonly shader: Shader;
  readonly texture: TextureView | undefined;
  /** In the shader's order. */
  readonly uniforms: readonly (readonly [name: string, data: UniformData])[];
  readonly tint: TintKind;
  readonly alphaMode: AlphaMode;
  readonly alphaCutoff: number;
  readonly blend: BlendMode;
  readonly depthTest: boolean;
  readonly doubleSided: boolean;
}

const isTexture = (data: UniformData): data is TextureView => typeof data === 'object' && 'source' in data;

/** A look on a shape, with the kernels that draw it. It lasts for one region. */
export class Style {
  readonly look: Look;
  readonly shape: Shape;
  readonly #pipeline: Pipeline;
  #program: Program | undefined;
  #material = 0;
  #generation = -1;
  #unscaled: Style | undefined;

  constructor(pipeline: Pipeline, look: Look, shape: Shape) {
    this.#pipeline = pipeline;
    this.look = look;
    this.shape = shape;
  }

  get program(): Program {
    return (this.#program ??= this.#findProgram());
  }

  /** Of a quad: the same, for one whose texels are its samples. */
  get unscaled(): Style {
    return (this.#unscaled ??= new Style(
      this.#pipeline,
      this.look,
      quadShapeOf((this.shape as QuadShape).trimmed, true),
    ));
  }

  /** The address of its `MaterialRecord` in the current pass. A chunk gives the record of its tile sheet. */
  material(sheetRecord = 0): number {
    if (this.#generation !== this.#pipeline.generation) {
      this.#material = this.#writeMaterial(sheetRecord);
      this.#generation = this.#pipeline.generation;
    }
    return this.#material;
  }

  #findProgram(): Program {
    const { uploads, state } = this.#pipeline;
    const { shader, texture, uniforms, tint, alphaMode, blend, depthTest, doubleSided } = this.look;
    const switches: Record<string, Switches[string]> = {};
    for (const [name, data] of uniforms) {
      if (typeof data === 'boolean') switches[name] = data;
      else if (isTexture(data)) switches[name] = uploads.texture(data, 'peek').format;
    }
    const format = texture && uploads.texture(texture, 'peek').format;
    return programFor(state, {
      shape: this.shape,
      shader,
      switches,
      texture: format,
      tint,
      alphaMode,
      blend,
      depthTest,
      doubleSided,
    });
  }

  #writeMaterial(sheetRecord: number): number {
    const { uploads, commands, heap } = this.#pipeline;
    const { texture, uniforms, alphaCutoff } = this.look;
    const recordOf = (view: TextureView | undefined): number => (view ? uploads.texture(view, 'use').record : 0);
    const address = commands.memory.allocate(MaterialRecord.bytes + 16 * uniforms.length);
    const textureRecord = sheetRecord || recordOf(texture);
    heap.words[(address + MaterialRecord.pixelKernel) >>> 2] = this.program.pixel?.id ?? 0;
    heap.words[(address + MaterialRecord.texture) >>> 2] = textureRecord;
    heap.floats[(address + MaterialRecord.alphaCutoff) >>> 2] = alphaCutoff;
    let at = (address + MaterialRecord.uniforms) >>> 2;
    for (const [, data] of uniforms) {
      if (typeof data === 'boolean') continue;
      if (data === undefined || isTexture(data)) {
        const record = recordOf(data); // Uploading may replace the heap's views.
        heap.words[at++] = record;
      } else for (const value of data) heap.floats[at++] = value;
    }
    return address;
  }
}
