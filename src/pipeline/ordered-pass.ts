// Draws primitives one after another, shading as it goes: all of 2D, and in 3D whatever blends, discards or is thin.
import { CORNERS } from '../math/topology.ts';
import { blend } from '../shaders/blending.ts';
import { TextureRecord } from '../shaders/sampling.ts';
import { forRange } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { fixed, load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { vec2 } from '../simd/vectors.ts';
import { Bin } from './bin.ts';
import { chunkSurface, forEachCell, type Cell } from './chunk-surface.ts';
import {
  drawnTopology,
  mayHide,
  type ChunkShape,
  type DrawState,
  type MeshShape,
  type QuadShape,
} from './draw-state.ts';
import { drawOf, fetchAhead, primitiveAt, verticesOf } from './entries.ts';
import { shadeFragments, type Fragments } from './fragment-shading.ts';
import type { KernelSources } from './kernel-library.ts';
import { lineOutline, pointAt, pointOutline, quadOutline } from './outlines.ts';
import { findSpans, rasterizePolygon, rasterizeRectangle, visitSpans, type Group } from './rasterization.ts';
import { Draw, Entry, MaterialRecord, Workspace } from './records.ts';
import { meshSurface, quadSurface, unscaledSurface, type Surface } from './surfaces.ts';
import { hullLimit } from './texture-hull.ts';
import type { VaryingLayout } from './varyings.ts';

/** `draw(workspace, entries, end)`. `onShaded` learns what the shader turned out to give. */
export function orderedKernel(
  state: DrawState,
  layout: VaryingLayout,
  onShaded: (fragments: Fragments) => void,
): KernelSources {
  const { shape } = state;
  const topology = drawnTopology(shape);

  function drawGroup(group: Group, surface: Surface): void {
    const { address } = group;
    let { covered } = group;
    if (shape.kind === 'chunk' && !shape.sparse && surface.present) group.skipIf(surface.present.any().isZero());
    const known = state.depthTest ? load.lanes(F32x4, address, Workspace.depths) : undefined;
    if (known) {
      covered = covered.and(surface.depth.ge(known)); // Equal passes, so a decal or a line shows on its surface.
      group.skipIf(covered.any().isZero());
    }
    const fragments = shadeFragments(state, layout, surface, group);
    onShaded(fragments);
    const { pixels, kept, opaque } = fragments;
    if (kept) covered = covered.and(kept);
    if (known && mayHide(state)) {
      // The opaque parts of a translucent surface hide what is behind them, in whatever order it comes.
      const hidden = opaque ? covered : covered.and(fragments.solid);
      store.lanes(address, hidden.pick(surface.depth, known), Workspace.depths);
    }
    const backdrop = load.lanes(I32x4, address, Workspace.colors);
    const replaces = (opaque && state.blend === 'normal') || state.output === 'id';
    const result = replaces
      ? covered.pick(pixels, backdrop)
      : blend(state.blend, pixels.and(covered.as(I32x4)), backdrop);
    store.lanes(address, result, Workspace.colors);
  }

  function drawPrimitive(bin: Bin, entry: I32, mesh: MeshShape): void {
    const [draw, vertices] = [drawOf(entry), verticesOf(entry, 3)];
    const visit = (group: Group): void =>
      drawGroup(group, meshSurface(state, mesh, layout, primitiveAt(entry, CORNERS[topology]), group));
    if (topology === 'triangles') rasterizePolygon(bin, vertices.map(pointAt), visit);
    else if (topology === 'lines') rasterizePolygon(bin, lineOutline(vertices[0], vertices[1], draw), visit);
    else rasterizeRectangle(bin, pointOutline(vertices[0], draw), visit);
  }

  function drawQuad(bin: Bin, quad: I32, { trimmed, unscaled }: QuadShape): void {
    const hull = fixed.i32(fixed.i32(quad, Draw.material), MaterialRecord.texture).add(TextureRecord.hull);
    const limit = trimmed && state.texture?.hasHull ? hullLimit(bin, quad, hull, vec2(0)) : undefined;
    const surfaceOf = (group: Group): Surface =>
      unscaled ? unscaledSurface(state, bin, quad, group) : quadSurface(state, quad, group);
    visitSpans(bin, findSpans(bin, quadOutline(quad), unscaled), (group) => drawGroup(group, surfaceOf(group)), limit);
  }

  function drawChunk(bin: Bin, quad: I32, chunk: ChunkShape): void {
    const visit =
      (cell?: Cell) =>
      (group: Group): void =>
        drawGroup(group, chunkSurface(state, chunk, quad, group, cell));
    const box = findSpans(bin, quadOutline(quad));
    if (chunk.sparse) forEachCell(bin, quad, chunk.tile, (cell, limit) => visitSpans(bin, box, visit(cell), limit));
    else visitSpans(bin, box, visit());
  }

  return {
    draw(workspace: I32, entries: I32, end: I32): void {
      const bin = new Bin(workspace, state.inOnePiece || state.brief);
      fetchAhead(workspace, entries, end, shape.kind === 'mesh' ? Entry.vertices : Entry.draw);
      forRange(entries, end, Entry.bytes, (entry) => {
        if (shape.kind === 'mesh') drawPrimitive(bin, entry, shape);
        else if (shape.kind === 'quad') drawQuad(bin, drawOf(entry), shape);
        else drawChunk(bin, drawOf(entry), shape);
      });
    },
  };
}
