// Stage 2, vertex processing: the perspective divide, snapping, and gathering vertices into primitives. Those that
// face away or cover no sample are dropped, four at a time. The few that cross a clip plane go to clipping.ts.
import { CORNERS, type Topology } from '../math/topology.ts';
import { callHost, forRange, rarely, Variable, when } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { I16x8, I32x4 } from '../simd/integer-lanes.ts';
import { LANES, Mask, transpose } from '../simd/lanes.ts';
import { fixed, store } from '../simd/memory.ts';
import { I32 } from '../simd/scalar.ts';
import { sampleRange, type Points } from './bin.ts';
import { clipDistances } from './clipping.ts';
import type { PassState } from './draw-state.ts';
import { compileOnce, type KernelModule } from './kernel-library.ts';
import { forEachLinked, pass } from './pass-values.ts';
import { doubleArea } from './rasterization.ts';
import {
  BIN_HEIGHT_LOG2,
  CLIPPED,
  Faces,
  Item,
  MeshDraw,
  Pass,
  QuadDraw,
  Staged,
  SUBPIXELS,
  Vertex,
  Workspace,
} from './records.ts';

/** Whether vertices are inside every clip plane. A NaN is not. */
export function isInside([x, y, z, w]: readonly F32x4[]): Mask {
  const edge = w.mul(pass.float(Pass.guardBand));
  return x.abs().le(edge).and(y.abs().le(edge)).and(z.ge(0)).and(z.le(w)).and(w.lt(Infinity));
}

/** The first four words of each `Vertex`, from clip space. */
export function projectVertices([x, y, z, w]: readonly F32x4[], projection: PassState['projection']): F32x4[] {
  const inverseW = projection === 'perspective' ? w.reciprocal() : F32x4.of(1);
  const snap = (value: F32x4, center: number): F32x4 =>
    value.mul(inverseW.mul(SUBPIXELS)).round().toInteger().add(pass.integers(center)).as(F32x4);
  return [snap(x, Pass.centerX), snap(y, Pass.centerY), z.mul(inverseW), inverseW];
}

/** For a batch in which some vertex is not inside. */
function markClipped(workspace: I32, vertices: I32, count: I32, vertexBytes: I32): void {
  forRange(0, count, 4, (first, skipIf) => {
    const [x, y, z, w] = LANES.map((i) =>
      fixed.lanes(F32x4, workspace.add(first.shl(4)), Workspace.clipPositions + 16 * i),
    );
    const inside = isInside([x, y, z, w]);
    skipIf(inside.all());
    const distances = clipDistances(
      x,
      y,
      z,
      w,
      w.mul(pass.float(Pass.guardBand)),
      (a, b) => a.add(b),
      (a, b) => a.sub(b),
    );
    const planes = distances
      .map((distance, plane) => I32x4.of(1 << plane).andNot(distance.ge(0).as(I32x4)))
      .reduce((a, b) => a.or(b));
    for (const lane of LANES) {
      when(
        inside
          .not()
          .bits()
          .and(1 << lane),
        () => {
          const vertex = vertices.add(first.add(lane).mul(vertexBytes));
          store.i32(vertex, CLIPPED, Vertex.x);
          store.lane(vertex, planes, lane, Vertex.y);
        },
      );
    }
  });
}

/** One corner of each of four primitives. */
interface Corners extends Points {
  readonly vertex: I32x4;
}

/** Lists the primitives that may cover a sample of the region, with the bins that they reach. */
function stage(
  cursor: Variable<I32>,
  entry: readonly I32x4[],
  corners: readonly Points[],
  reach: I32x4 | undefined,
  wanted: Mask,
  lanes = 4,
): void {
  const axes = [
    { along: corners.map(({ x }) => x), start: Pass.left, end: Pass.right, binLog2: pass.integer(Pass.binWidthLog2) },
    { along: corners.map(({ y }) => y), start: Pass.top, end: Pass.bottom, binLog2: BIN_HEIGHT_LOG2 },
  ].map(({ along, start, end, binLog2 }) => {
    const origin = pass.integers(start);
    const [first, after] = sampleRange(along, origin, pass.integers(end).sub(origin), reach);
    return { covers: first.lt(after), firstBin: first.shr(binLog2), lastBin: after.sub(1).shr(binLog2) };
  });
  const [across, down] = axes;
  const kept = wanted.and(across.covers).and(down.covers).bits();
  when(kept, () => {
    const firstBin = down.firstBin.mul(pass.integers(Pass.binsPerRow)).add(across.firstBin);
    const extent = down.lastBin.sub(down.firstBin).shl(16).or(across.lastBin.sub(across.firstBin));
    const rows = transpose(entry);
    const binPairs = [
      [0, 4, 1, 5],
      [2, 6, 3, 7],
    ].map((order) => firstBin.shuffle(extent, order));
    let at = cursor.get();
    // Every lane is written, and only those kept advance the cursor, so there is no branch to mispredict.
    for (let lane = 0; lane < lanes; lane++) {
      store.lanes(at, rows[lane], Staged.entry);
      store.half(at, binPairs[lane >> 1], Staged.firstBin, lane & 1);
      at = at.add(kept.shr(lane).and(1).mul(Staged.bytes));
    }
    cursor.set(at);
  });
}

/** Lines and points. */
function stageThin(cursor: Variable<I32>, corners: readonly Corners[], draw: I32, wanted: Mask): void {
  const half = fixed.splat(I32x4, draw, MeshDraw.halfThickness);
  const reach = (corners.length === 1 ? half : half.mul(5).shr(1)).add(2); // A slanted line's ends reach (1 + √2) times as far.
  const [first, last] = [corners[0].vertex, corners.at(-1)!.vertex];
  stage(cursor, [first, last, last, I32x4.splat(draw)], corners, reach, wanted);
}

function stageTriangles(
  cursor: Variable<I32>,
  corners: readonly Corners[],
  draw: I32,
  wanted: Mask,
  outlined: boolean,
): void {
  const faces = fixed.splat(I32x4, draw, MeshDraw.faces);
  const allows = (face: number): Mask => faces.and(face).ne(0);
  const { high, low } = doubleArea(corners);
  const counterClockwise = high.lt(0);
  const facing = wanted.and(counterClockwise.pick(allows(Faces.counterClockwise), allows(Faces.clockwise)));
  const [a, b, c] = corners;
  if (outlined)
    return [
      [a, b],
      [b, c],
      [c, a],
    ].forEach((edge) => stageThin(cursor, edge, draw, facing));
  const isBack = counterClockwise.not().xor(allows(Faces.mirrored)).as(I32x4).and(1);
  const clockwise = [a.vertex, counterClockwise.pick(c.vertex, b.vertex), counterClockwise.pick(b.vertex, c.vertex)];
  const kept = facing.and(high.or(low).ne(0));
  when(kept.any(), () => stage(cursor, [...clockwise, I32x4.splat(draw).or(isBack)], corners, undefined, kept));
}

function readCorners(vertex: I32x4, addresses: readonly I32[]): Corners {
  const [x, y] = fixed.gatherPairs(addresses);
  return { vertex, x, y };
}

/**
 * `assemble(firstItem, vertices, vertexBytes, staged, mayClip)` stages a batch's primitives, and `stagePiece` one that was
 * clipped. Both return the end of the list.
 */
export function assemblyKernel(topology: Topology, outlined: boolean): KernelModule {
  const cornerCount = CORNERS[topology];
  const stageAll = (cursor: Variable<I32>, corners: readonly Corners[], draw: I32, wanted: Mask): void =>
    corners.length === 3
      ? stageTriangles(cursor, corners, draw, wanted, outlined)
      : stageThin(cursor, corners, draw, wanted);

  function assemble(firstItem: I32, vertices: I32, vertexBytes: I32, staged: I32, mayClip: I32): I32 {
    const [cursor, itemVertices] = [new Variable(staged), new Variable(vertices)];
    forEachLinked(firstItem, Item.next, (item) => {
      const [draw, count, base] = [
        fixed.i32(item, Item.draw),
        fixed.i32(item, Item.primitiveCount),
        itemVertices.get(),
      ];
      forRange(0, count, 4, (first, skipIf) => {
        const indices = fixed.i32(item, Item.indices).add(first.mul(2 * cornerCount));
        const corners = Array.from({ length: cornerCount }, (_, corner) => {
          const vertex = fixed
            .half(I16x8, indices, 8 * corner)
            .widenLow()
            .mul(I32x4.splat(vertexBytes))
            .add(I32x4.splat(base));
          return readCorners(
            vertex,
            LANES.map((lane) =>
              fixed
                .u16(indices, 8 * corner + 2 * lane)
                .mul(vertexBytes)
                .add(base),
            ),
          );
        });
        const present = I32x4.from(LANES).lt(I32x4.splat(count.sub(first)));
        const clipped = corners
          .map(({ x }) => x)
          .reduce((a, b) => a.min(b))
          .eq(CLIPPED);
        if (topology === 'points') return stageAll(cursor, corners, draw, present.andNot(clipped));
        rarely(mayClip, () =>
          when(clipped.any(), () => {
            clipEach(cursor, corners, draw, present);
            skipIf(I32.of(1));
          }),
        );
        stageAll(cursor, corners, draw, present);
      });
      itemVertices.set(base.add(fixed.i32(item, Item.vertexCount).mul(vertexBytes)));
    });
    return cursor.get();
  }

  function stagePiece(a: I32, b: I32, c: I32, draw: I32, staged: I32): I32 {
    const cursor = new Variable(staged);
    const vertices = [a, b, c].slice(0, outlined ? 2 : cornerCount);
    const corners = vertices.map((vertex) =>
      readCorners(
        I32x4.splat(vertex),
        LANES.map(() => vertex),
      ),
    );
    stageAll(cursor, corners, draw, I32x4.from(LANES).eq(0));
    return cursor.get();
  }

  return compileOnce(`assemble ${topology} ${outlined}`, () => ({ assemble, stagePiece, markClipped }), true);
}

/** Hands four primitives to the host in order, but for those wholly outside one plane. */
function clipEach(cursor: Variable<I32>, corners: readonly Corners[], draw: I32, present: Mask): void {
  const sharedPlanes = corners.map(({ x, y }) => x.eq(CLIPPED).pick(y, 0)).reduce((a, b) => a.and(b));
  const kept = present.and(sharedPlanes.eq(0)).bits();
  for (const lane of LANES) {
    const [a, b, c = b] = corners.map(({ vertex }) => vertex.lane(lane));
    when(kept.and(1 << lane), () => cursor.set(callHost('clip', a, b, c, draw, cursor.get())));
  }
}

/** The same `assemble` for quads, whose corners quad-setup.ts has already snapped. */
export const quadAssemblyKernel = (): KernelModule =>
  compileOnce('assemble quads', () => ({
    assemble(firstQuad: I32, _vertices: I32, _vertexBytes: I32, staged: I32): I32 {
      const cursor = new Variable(staged);
      forEachLinked(firstQuad, QuadDraw.next, (quad) => {
        const coordinate = (index: number): I32x4 => fixed.splat(I32x4, quad, QuadDraw.corners + 4 * index);
        const corners = LANES.map((corner) => ({ x: coordinate(2 * corner), y: coordinate(2 * corner + 1) }));
        stage(
          cursor,
          LANES.map(() => I32x4.splat(quad)),
          corners,
          undefined,
          Mask.of(1),
          1,
        );
      });
      return cursor.get();
    },
  }));
