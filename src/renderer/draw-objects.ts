// From the objects in view to draw calls, in the right order.
import type { Placed, VisibleObjects } from '../culling/visible-objects.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import type { Vec3 } from '../math/vector.ts';
import { mayHide } from '../pipeline/draw-state.ts';
import type { Style } from '../pipeline/style.ts';
import type { MeshPart } from '../scene/mesh.ts';
import type { Canvas, Drawing } from './canvas.ts';
import { DrawOrder } from './draw-order.ts';
import { MeshPainter } from './mesh-painter.ts';
import { posedBounds, poseOf, type Pose } from './posing.ts';
import { drawTileMap } from './tile-maps/draw-tile-map.ts';

/** A part of a mesh or, without one, a tile map. */
interface Draw {
  readonly placed: Placed;
  readonly part?: MeshPart;
  readonly style?: Style;
  readonly pose?: Pose;
}

const NO_PARTS: readonly MeshPart[] = [];

/** Finds what each object draws. Objects mostly share their mesh with the one before. */
class Parts {
  readonly #canvas: Canvas;
  #key: string | undefined;
  #parts = NO_PARTS;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
  }

  /** Those that may show. */
  of(placed: Placed, pose: Pose | undefined): readonly MeshPart[] {
    const { frustum, job } = this.#canvas;
    const { resources } = job.scene;
    const { mesh } = placed.object;
    if (mesh !== this.#key)
      [this.#key, this.#parts] = [mesh, mesh === undefined ? NO_PARTS : resources.meshes.get(mesh).parts];
    // The spatial index has already tested an object that is one rigid part.
    const isTested = !pose && this.#parts.length === 1 && !placed.object.childList && !placed.object.parallax;
    const parts =
      isTested || !frustum
        ? this.#parts
        : this.#parts.filter((part) => frustum.overlap(posedBounds(placed, part, pose, resources), 0));
    if (parts.length > 0 || placed.object.tilemap) job.stats.objectsDrawn++;
    else job.stats.objectsCulled++;
    return parts;
  }
}

/** Draws from `first` on while no tile map is met and the pipeline has room. Returns where it stopped. */
function drawMeshes(
  canvas: Canvas,
  painter: MeshPainter,
  parts: Parts,
  { placed, count }: VisibleObjects,
  first: number,
): number {
  for (let i = first; i < count; i++) {
    const pose = poseOf(placed[i], canvas.projection.eye);
    for (const part of parts.of(placed[i], pose)) painter.draw(placed[i], part, painter.styleOf(placed[i], part), pose);
    if (placed[i].object.tilemap || canvas.pipeline.full) return i + 1;
  }
  return count;
}

function* drawInSceneOrder(canvas: Canvas, visible: VisibleObjects): Drawing {
  const [painter, parts] = [new MeshPainter(canvas), new Parts(canvas)];
  for (let next = 0; next < visible.count;) {
    next = drawMeshes(canvas, painter, parts, visible, next);
    if (visible.placed[next - 1].object.tilemap) yield* drawTileMap(canvas, visible.placed[next - 1]);
    if (canvas.pipeline.full) yield;
  }
}

/** How far along the view the middle of a part is. */
function distanceOf(
  {
    geometry: {
      bounds: { min, max },
    },
  }: MeshPart,
  m: Mat4,
  toEye: Vec3,
): number {
  const x = (min[0] + max[0]) / 2;
  const y = (min[1] + max[1]) / 2;
  const z = (min[2] + max[2]) / 2;
  let distance = 0;
  for (let row = 0; row < 3; row++)
    distance -= toEye[row] * (m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
  return distance;
}

function sortDraws(canvas: Canvas, painter: MeshPainter, visible: VisibleObjects): Draw[] {
  const { eye, toEye } = canvas.projection;
  const depthOnly = canvas.pipeline.state.output === 'depth';
  const [parts, order, draws] = [new Parts(canvas), new DrawOrder(), [] as Draw[]];
  for (let i = 0; i < visible.count; i++) {
    const placed = visible.placed[i];
    const pose = poseOf(placed, eye);
    for (const part of parts.of(placed, pose)) {
      const style = painter.styleOf(placed, part);
      if (
        depthOnly &&
        (!mayHide(style.look) || (canvas.pipeline.setup.output === 'depth' && part.geometry.topology !== 'triangles'))
      )
        continue;
      const toWorld =
        pose?.joints[0] && part.geometry.joints ? mat4.multiply(pose.toWorld, pose.joints[0]) : placed.toWorld;
      order.add(
        draws.push({ placed, part, style, pose }) - 1,
        style.program.layering,
        distanceOf(part, toWorld, toEye),
      );
    }
    // Opaque tiles write their depth, so a map goes before whatever else blends.
    if (placed.object.tilemap)
      order.add(draws.push({ placed, part: undefined, style: undefined, pose }) - 1, 'blended', Infinity);
  }
  return order.sorted().map((draw) => draws[draw]);
}

function* drawByDepth(canvas: Canvas, visible: VisibleObjects): Drawing {
  const painter = new MeshPainter(canvas);
  const draws = sortDraws(canvas, painter, visible);
  for (let i = 0; i < draws.length; i++) {
    const { placed, part, style, pose } = draws[i];
    if (part) painter.draw(placed, part, style!, pose);
    else yield* drawTileMap(canvas, placed);
    if (canvas.pipeline.full) yield;
  }
}

export const drawObjects = (canvas: Canvas, visible: VisibleObjects): Drawing =>
  canvas.projection.kind === 'flat' ? drawInSceneOrder(canvas, visible) : drawByDepth(canvas, visible);
