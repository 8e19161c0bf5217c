import { Frustum } from '../culling/frustum.ts';
import type { Placed } from '../culling/visible-objects.ts';
import { InputError } from '../errors.ts';
import type { Color } from '../math/color.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { drawMesh, type MeshCall } from '../pipeline/draw-calls.ts';
import type { MeshShape } from '../pipeline/draw-state.ts';
import type { QuadCall } from '../pipeline/quad-setup.ts';
import type { Style } from '../pipeline/style.ts';
import { QUAD } from '../scene/built-in-meshes.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { Geometry } from '../scene/geometry.ts';
import type { MeshPart } from '../scene/mesh.ts';
import type { Canvas } from './canvas.ts';
import type { Pose } from './posing.ts';
import { followsAlpha, meshShapeOf, quadShapeOf } from './shapes.ts';
import { tintKindOf } from './styles.ts';

const [QUAD_PART] = QUAD.parts;

/** Turns the parts of meshes into draw calls. It reuses one record for all of them. */
export class MeshPainter {
  readonly #canvas: Canvas;
  readonly #isFlat: boolean;
  readonly #inMeshSpace = new Frustum();
  readonly #mesh: MeshCall = {
    style: undefined!,
    tint: undefined!,
    id: 0,
    toWorld: mat4.identity,
    sides: 'both',
    thickness: 0.5,
    uvScale: undefined,
    uvOffset: undefined,
    joints: undefined,
    morphWeights: undefined,
  };
  readonly #sprite: QuadCall = {
    style: undefined!,
    tint: undefined!,
    id: 0,
    toWorld: mat4.identity,
    left: -0.5,
    right: 0.5,
    top: 0.5,
    bottom: -0.5,
    texels: { x: 0.5, y: 0.5, rightX: 0.5, rightY: 0.5, downX: 0.5, downY: 0.5 },
    sheet: 0,
    cells: 0,
  };

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
    this.#isFlat = canvas.projection.kind === 'flat';
  }

  styleOf({ object, tint }: Placed, part: MeshPart): Style {
    const { pipeline, styles, job } = this.#canvas;
    const { geometry, material } = part;
    const shader = styles.shaderOf(object, material);
    const wraps = repeats(object, geometry);
    const isSprite = part === QUAD_PART && this.#isFlat && !job.wireframe && !shader.vertex;
    const skinned = object.skin !== undefined && geometry.joints !== undefined;
    const morphed = object.morphWeights !== undefined && geometry.morphTargets.length > 0;
    const shape = isSprite
      ? quadShapeOf(!wraps && followsAlpha(object, shader))
      : meshShapeOf(pipeline, geometry, job.wireframe, skinned, morphed);
    return styles.of(object, material, shape, tintKindOf(this.#canvas.tintOf(tint, material)), wraps);
  }

  draw(
    { object, toWorld, tint }: Placed,
    { geometry, material }: MeshPart,
    style: Style,
    pose: Pose | undefined,
  ): void {
    const color = this.#canvas.tintOf(tint, material);
    if (style.shape.kind === 'quad') return this.#drawSprite(object, toWorld, color, style);
    const { skinned, morphed } = style.shape as MeshShape;
    const call = this.#mesh;
    call.style = style;
    call.tint = color;
    call.id = this.#canvas.idOf(object);
    call.toWorld = skinned ? pose!.toWorld : toWorld;
    call.thickness = this.#canvas.samplesAcross(object.thickness);
    call.uvScale = object.uvScale;
    call.uvOffset = object.uvOffset;
    call.joints = skinned ? pose!.joints : undefined;
    call.morphWeights = morphed ? object.morphWeights : undefined;
    const doubleSided =
      this.#isFlat || (object.doubleSided ?? material?.doubleSided) || this.#canvas.pipeline.setup.output === 'depth';
    // Drawing the inside of a translucent shell before its outside puts a convex one in the right order.
    const inTwoGoes =
      doubleSided && style.program.layering === 'blended' && !this.#isFlat && geometry.topology === 'triangles';
    if (inTwoGoes) this.#drawClusters(geometry, 'back');
    this.#drawClusters(geometry, doubleSided && !inTwoGoes ? 'both' : 'front');
  }

  #drawClusters(geometry: Geometry, sides: MeshCall['sides']): void {
    const { pipeline, frustum } = this.#canvas;
    const call = this.#mesh;
    const upload = pipeline.uploads.geometry(geometry, 'use');
    if (call.joints && upload.jointCount > call.joints.length) {
      throw new InputError({
        place: 'skin',
        problem: `the mesh names ${upload.jointCount} joints, and the skin has ${call.joints.length}`,
      });
    }
    let { clusters } = upload;
    if (frustum && clusters.length > 1 && !call.joints && !call.morphWeights && !call.style.look.shader.vertex) {
      const local = frustum.before(call.toWorld, this.#inMeshSpace);
      clusters = clusters.filter(({ bounds }) => local.overlap(bounds, 0));
    }
    call.sides = sides;
    drawMesh(pipeline, call, clusters);
    let triangles = 0;
    if (geometry.topology === 'triangles') for (const cluster of clusters) triangles += cluster.primitiveCount;
    this.#canvas.count(triangles);
  }

  #drawSprite(object: GameObject, toWorld: Mat4, tint: Color, style: Style): void {
    const { uvScale, uvOffset } = object;
    const region = style.look.texture?.region;
    const [width, height] = region ? [region[2], region[3]] : [1, 1];
    const call = this.#sprite;
    const { texels } = call;
    texels.rightX = width * (uvScale ? uvScale[0] : 1);
    texels.downY = height * (uvScale ? uvScale[1] : 1);
    texels.rightY = texels.downX = 0;
    texels.x = uvOffset ? width * uvOffset[0] : 0;
    texels.y = height - texels.downY - (uvOffset ? height * uvOffset[1] : 0);
    call.style = style;
    call.tint = tint;
    call.id = this.#canvas.idOf(object);
    call.toWorld = toWorld;
    this.#canvas.quads.draw(call);
    this.#canvas.count(2);
  }
}

/** Whether any of an object's UVs leaves the unit square. */
function repeats({ uvScale, uvOffset }: GameObject, { uvsRepeat }: Geometry): boolean {
  if (uvsRepeat || (!uvScale && !uvOffset)) return uvsRepeat;
  const ends = [0, 1].flatMap((axis) => [0, uvScale?.[axis] ?? 1].map((end) => end + (uvOffset?.[axis] ?? 0)));
  return ends.some((end) => end < 0 || end > 1);
}
