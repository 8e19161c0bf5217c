// Turns a draw state into the kernels that draw it.
import { InputError } from '../errors.ts';
import { CORNERS } from '../math/topology.ts';
import { deferredKernel } from './deferred-pass.ts';
import { drawnTopology, mayHide, type DrawState, type PassState } from './draw-state.ts';
import type { Fragments } from './fragment-shading.ts';
import { numberOf } from './interning.ts';
import { compile, compileOnce, type KernelModule } from './kernel-library.ts';
import { orderedKernel } from './ordered-pass.ts';
import { tileCopyKernel } from './tile-copy.ts';
import { VaryingLayout } from './varyings.ts';
import { assemblyKernel, quadAssemblyKernel } from './vertex-processing.ts';
import { customVaryings, vertexKernel } from './vertex-transform.ts';
import { visibilityKernel } from './visibility.ts';

/** When a 3D draw call must come: `deferred` ones first, then `solid` ones, and last those that are `blended`. */
export type Layering = 'deferred' | 'solid' | 'blended';

export interface Program {
  readonly layering: Layering;
  readonly vertexBytes: number;
  readonly corners: number;
  readonly outlined: boolean;
  /** Whether it draws quads that hide all that is under them. */
  readonly covers: boolean;
  readonly copies: boolean;
  /** Of a quad: whether its shader looks at `uv`. */
  readonly readsUv?: boolean;
  readonly vertex?: KernelModule;
  readonly assembly: KernelModule;
  readonly visibility?: KernelModule;
  readonly pixel?: KernelModule;
}

/** Programs are shared by all renderers. Past this many, the oldest is dropped. */
const KEPT_PROGRAMS = 512;
const programs = new Map<string, Program>();

export function programFor(pass: PassState, draw: Omit<DrawState, keyof PassState>): Program {
  const { shape, shader, switches, texture, tint, alphaMode, blend, depthTest, doubleSided } = draw;

  const key = `${numberOf(pass)} ${numberOf(shape)} ${shader.identity} ${JSON.stringify(switches)} ${texture && numberOf(texture)} ${tint} ${alphaMode} ${blend} ${depthTest} ${doubleSided}`;
  return programs.getOrInsertComputed(key, () => {
    const state = { ...pass, ...draw };
    if (programs.size >= KEPT_PROGRAMS) programs.delete(programs.keys().next().value!);
    try {
      return buildQuickest(state);
    } catch (cause) {
      if (cause instanceof InputError || !(cause instanceof Error)) throw cause;
      const place = `shader "${state.shader.name ?? 'unnamed'}"`;
      throw new InputError({ place, problem: cause.message.replace(/\.$/, '') }, { cause });
    }
  });
}

type PixelStage = Pick<Program, 'layering' | 'pixel' | 'visibility' | 'covers' | 'readsUv'>;

function buildPixelStage(state: DrawState, layout: VaryingLayout): PixelStage {
  const { shape, alphaMode } = state;
  if (shape.kind === 'chunk' && shape.copied) {
    return {
      layering: 'blended',
      covers: shape.opaque,
      pixel: compileOnce(`copy ${JSON.stringify(shape)}`, () => tileCopyKernel(shape)),
    };
  }
  // Whether a shader discards, or gives alpha under 1, shows only once it has been run.
  let shaded!: Fragments;
  const onShaded = (fragments: Fragments): void => void (shaded = fragments);
  if (
    shape.kind === 'mesh' &&
    drawnTopology(shape) === 'triangles' &&
    state.depthTest &&
    mayHide(state) &&
    alphaMode !== 'cutout'
  ) {
    const pixel = compile(deferredKernel(state, shape, layout, onShaded), !state.brief);
    if (shaded.opaque && !shaded.kept) {
      return {
        layering: 'deferred',
        covers: false,
        visibility: visibilityKernel(state.brief),
        pixel: state.output === 'depth' ? undefined : pixel,
      };
    }
  }
  const pixel = compile(orderedKernel(state, layout, onShaded), !state.brief);
  const isSolid = mayHide(state) && shaded.opaque;
  return {
    layering: isSolid ? 'solid' : 'blended',
    covers: isSolid && !shaded.kept && shape.kind !== 'mesh',
    readsUv: shaded.readsUv,
    pixel,
  };
}

/**
 * A shader may hold more values than stages can hand on, use outside the loop over lights what it made inside, or need
 * the slope of that loop's sum.
 */
function buildQuickest(state: DrawState): Program {
  try {
    return buildProgram(state);
  } catch {
    return buildProgram({ ...state, inOnePiece: true });
  }
}

function buildProgram(state: DrawState): Program {
  const { shape } = state;
  const layout = new VaryingLayout(customVaryings(state));
  // The pixel stage goes first, as it decides which varyings the vertices carry.
  const pixelStage = buildPixelStage(state, layout);
  if (shape.kind !== 'mesh')
    return {
      ...pixelStage,
      vertexBytes: 0,
      corners: 4,
      outlined: false,
      copies: shape.kind === 'chunk' && shape.copied,
      assembly: quadAssemblyKernel(),
    };
  return {
    ...pixelStage,
    vertexBytes: layout.vertexBytes,
    corners: CORNERS[shape.topology],
    outlined: shape.outlined,
    copies: false,
    vertex: compile(vertexKernel(state, shape, layout), !state.brief),
    assembly: assemblyKernel(shape.topology, shape.outlined),
  };
}
