// Everything that a draw call's kernels are specialised on. Each distinct state compiles once.
import type { Topology } from '../math/topology.ts';
import type { TextureFormat } from '../shaders/sampling.ts';
import type { Shader } from '../shaders/shader.ts';
import type { AlphaMode, BlendMode } from '../shaders/surface-modes.ts';
import type { Switches } from '../shaders/uniforms.ts';
import type { TileFormat } from './tile-sheet.ts';
import type { VertexLayout } from './vertex-layout.ts';

export interface MeshShape {
  readonly kind: 'mesh';
  readonly topology: Topology;
  /** Whether triangles are drawn as their edges. */
  readonly outlined: boolean;
  readonly layout: VertexLayout;
  readonly skinned: boolean;
  readonly morphed: boolean;
  readonly flatNormals: boolean;
  readonly vertexColors: 'none' | 'opaque' | 'translucent';
}

/** A parallelogram in 2D: a sprite or a tile. */
export interface QuadShape {
  readonly kind: 'quad';
  /** Whether it shows its texture once, and nothing where that is clear. */
  readonly trimmed: boolean;
  /** Whether each sample is one texel, upright, so that four can be read at once. */
  readonly unscaled: boolean;
}

const QUAD_SHAPES = [0, 1, 2, 3].map((bits): QuadShape => ({
  kind: 'quad',
  trimmed: bits % 2 === 1,
  unscaled: bits > 1,
}));

/** It gives the same object each time. */
export const quadShapeOf = (trimmed: boolean, unscaled = false): QuadShape =>
  QUAD_SHAPES[Number(trimmed) + 2 * Number(unscaled)];

/** A quad that shows a square of tiles. */
export interface ChunkShape {
  readonly kind: 'chunk';
  readonly tile: TileFormat;
  /** Whether every cell has an opaque tile. */
  readonly opaque: boolean;
  /** Whether each sample is one texel as it is stored, so that rows can be copied. */
  readonly copied: boolean;
  /** Whether to go from tile to tile, within their hulls. That is quicker where they are large and few. */
  readonly sparse: boolean;
}

export type Shape = MeshShape | QuadShape | ChunkShape;

/** What holds for all of a pass's draw calls. */
export interface PassState {
  /** `flat` is 2D, which has no depth. */
  readonly projection: 'flat' | 'orthographic' | 'perspective';
  /** `id` writes each draw call's id in place of its colour. */
  readonly output: 'color' | 'id' | 'depth';
  readonly directionalLights: number;
  /** Point and spot lights. */
  readonly lamps: number;
  /** Whether the first directional light has a shadow map. */
  readonly shadows: boolean;
  /** Leaves out the shortcuts and tuning that take longer to build than they save in one small picture. */
  readonly brief: boolean;
}

/** Which channels of the tint are not 1. */
export type TintKind = 'none' | 'color' | 'alpha';

export interface DrawState extends PassState {
  readonly shape: Shape;
  readonly shader: Shader;
  readonly switches: Switches;
  readonly texture: TextureFormat | undefined;
  readonly tint: TintKind;
  /** `auto` blends unless the shader's alpha is known to be 1. */
  readonly alphaMode: AlphaMode;
  readonly blend: BlendMode;
  readonly depthTest: boolean;
  /** Whether a triangle's back can show. */
  readonly doubleSided: boolean;
  /** Whether the shader is written out in one piece, with no stages and no loop over lights. Any shader can be. */
  readonly inOnePiece?: boolean;
}

/** What is rasterized. */
export const drawnTopology = (shape: Shape): Topology =>
  shape.kind !== 'mesh' ? 'triangles' : shape.outlined ? 'lines' : shape.topology;

/** Whether opaque samples write their depth. */
export const mayHide = ({ blend, alphaMode }: Pick<DrawState, 'blend' | 'alphaMode'>): boolean =>
  blend === 'normal' && alphaMode !== 'blend';
