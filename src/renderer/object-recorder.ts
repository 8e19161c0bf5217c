import { Frustum, Overlap } from '../culling/frustum.ts';
import type { Placed } from '../culling/visible-objects.ts';
import { InputError } from '../errors.ts';
import { WHITE, type Color } from '../math/color.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import type { Vec3 } from '../math/vector.ts';
import { recordMesh, type MeshCall } from '../pipeline/draw-calls.ts';
import { mayHide, quadShapeOf, type MeshShape } from '../pipeline/draw-state.ts';
import { blankQuadCall } from '../pipeline/quad-setup.ts';
import { BATCH_VERTICES } from '../pipeline/records.ts';
import type { Style } from '../pipeline/style.ts';
import { QUAD } from '../scene/built-in-meshes.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { Geometry } from '../scene/geometry.ts';
import type { MeshPart } from '../scene/mesh.ts';
import type { Canvas } from './canvas.ts';
import type { DrawList } from './draw-list.ts';
import { posedBounds, poseOf, type Pose } from './posing.ts';
import { followsAlpha, meshShapeOf } from './shapes.ts';
import { tintKindOf } from './styles.ts';

const [QUAD_PART] = QUAD.parts;
const NO_PARTS: readonly MeshPart[] = [];

/** Turns each object in view into draw calls. It reuses one description of a call for all of them. */
export class ObjectRecorder {
  /** Those that were in view and have a skin. */
  readonly skinned: GameObject[] = [];
  readonly #canvas: Canvas;
  readonly #list: DrawList;
  readonly #isFlat: boolean;
  readonly #inMeshSpace = new Frustum();
  readonly #sprite = blankQuadCall();
  readonly #mesh: MeshCall = {
    style: undefined!,
    tint: WHITE,
    id: 0,
    toWorld: mat4.identity,
    sides: 'both',
    thickness: 0.5,
    uvScale: undefined,
    uvOffset: undefined,
    joints: undefined,
    morphWeights: undefined,
  };
  // Objects mostly share their mesh with the one before.
  #meshKey: string | undefined;
  #parts = NO_PARTS;

  constructor(canvas: Canvas, list: DrawList) {
    this.#canvas = canvas;
    this.#list = list;
    this.#isFlat = canvas.projection.kind === 'flat';
  }

  add(placed: Placed): void {
    const { frustum, job, projection } = this.#canvas;
    const { object } = placed;
    const { resources } = job.scene;
    if (object.mesh !== this.#meshKey) {
      this.#parts = object.mesh === undefined ? NO_PARTS : resources.meshes.get(object.mesh).parts;
      this.#meshKey = object.mesh;
    }
    const parts = this.#parts;
    const pose = object.skin && poseOf(placed, projection.eye);
    if (pose) this.skinned.push(object);
    // The spatial index has already tested an object that is one rigid part.
    const isTested = !frustum || (!pose && parts.length === 1 && !object.childList && !object.parallax);
    let shows = object.tilemap !== undefined;
    for (let i = 0; i < parts.length; i++) {
      if (!isTested && !frustum.overlap(posedBounds(placed, parts[i], pose, resources), 0)) continue;
      this.#addPart(placed, parts[i], pose);
      shows = true;
    }
    if (object.tilemap) this.#list.addTileMap(placed);
    if (shows) job.stats.objectsDrawn++;
    else job.stats.objectsCulled++;
  }

  #addPart(placed: Placed, part: MeshPart, pose: Pose | undefined): void {
    const { pipeline, styles, job } = this.#canvas;
    const { object } = placed;
    const { geometry, material } = part;
    const tint = this.#canvas.tintOf(placed.tint, material);
    const wraps = object.uvScale || object.uvOffset ? repeats(object, geometry) : geometry.uvsRepeat;
    const spriteShader = part === QUAD_PART && this.#isFlat && !job.wireframe && styles.shaderOf(object, material);
    if (spriteShader && !spriteShader.vertex) {
      const shape = quadShapeOf(!wraps && followsAlpha(object, spriteShader));
      return this.#addSprite(placed, tint, styles.of(object, material, shape, tintKindOf(tint), wraps));
    }
    const skinned = pose !== undefined && geometry.joints !== undefined;
    const morphed = object.morphWeights !== undefined && geometry.morphTargets.length > 0;
    const shape = meshShapeOf(pipeline, geometry, job.wireframe, skinned, morphed);
    const call = this.#mesh;
    call.style = styles.of(object, material, shape, tintKindOf(tint), wraps);
    call.tint = tint;
    call.id = this.#canvas.idOf(object);
    call.toWorld = skinned ? pose.toWorld : placed.toWorld;
    call.thickness = this.#canvas.samplesAcross(object.thickness);
    call.uvScale = object.uvScale;
    call.uvOffset = object.uvOffset;
    call.joints = skinned ? pose.joints : undefined;
    call.morphWeights = morphed ? object.morphWeights : undefined;
    if (skinned) this.#checkJoints(geometry, pose);
    this.#addMesh(geometry);
  }

  #addMesh(geometry: Geometry): void {
    const { pipeline, projection } = this.#canvas;
    const call = this.#mesh;
    const { style, joints } = call;
    const { doubleSided } = style.look;
    const castsShadow = pipeline.setup.output === 'depth';
    const isSurface = geometry.topology === 'triangles';
    if (pipeline.state.output === 'depth' && (!mayHide(style.look) || (castsShadow && !isSurface))) return;
    const shown = geometry.vertexCount > BATCH_VERTICES ? this.#clustersInView(geometry) : undefined;
    const distance = distanceOf(
      geometry,
      joints ? mat4.multiply(call.toWorld, joints[0]) : call.toWorld,
      projection.toEye,
    );
    // Drawing the inside of a translucent shell before its outside puts a convex one in the right order.
    const inTwoGoes = doubleSided && isSurface && style.program.layering === 'blended' && !this.#isFlat && !castsShadow;
    for (let go = inTwoGoes ? 0 : 1; go < 2; go++) {
      call.sides = go === 0 ? 'back' : (doubleSided || castsShadow) && !inTwoGoes ? 'both' : 'front';
      this.#list.add({ style, record: recordMesh(pipeline.regionMemory, call), geometry, shown }, distance);
    }
  }

  #clustersInView(geometry: Geometry): boolean[] | undefined {
    const { pipeline, frustum } = this.#canvas;
    const { style, toWorld } = this.#mesh;
    const { skinned, morphed } = style.shape as MeshShape;
    if (!frustum || skinned || morphed || style.look.shader.vertex) return undefined;
    const local = frustum.before(toWorld, this.#inMeshSpace);
    if (local.overlap([...geometry.bounds.min, ...geometry.bounds.max], 0) === Overlap.inside) return undefined;
    return pipeline.uploads
      .geometry(geometry, 'peek')
      .clusters.map(({ bounds }) => local.overlap(bounds, 0) !== Overlap.outside);
  }

  #checkJoints(geometry: Geometry, { joints }: Pose): void {
    const { jointCount } = this.#canvas.pipeline.uploads.geometry(geometry, 'peek');
    if (jointCount <= joints.length) return;
    throw new InputError({
      place: 'skin',
      problem: `the mesh names ${jointCount} joints, and the skin has ${joints.length}`,
    });
  }

  #addSprite({ object, toWorld }: Placed, tint: Color, style: Style): void {
    const { uvScale, uvOffset } = object;
    const region = style.look.texture?.region;
    const width = region ? region[2] : 1;
    const height = region ? region[3] : 1;
    const call = this.#sprite;
    const { texels } = call;
    texels.rightX = width * (uvScale ? uvScale[0] : 1);
    texels.downY = height * (uvScale ? uvScale[1] : 1);
    texels.x = uvOffset ? width * uvOffset[0] : 0;
    texels.y = height - texels.downY - (uvOffset ? height * uvOffset[1] : 0);
    call.style = style;
    call.tint = tint;
    call.id = this.#canvas.idOf(object);
    call.toWorld = toWorld;
    this.#canvas.quads.record(call, this.#canvas.pipeline.regionMemory, this.#addQuad);
  }

  readonly #addQuad = (style: Style, record: number): void =>
    this.#list.add({ style, record, geometry: undefined, shown: undefined }, 0);
}

/** Whether any of an object's UVs leaves the unit square. */
function repeats({ uvScale, uvOffset }: GameObject, { uvsRepeat }: Geometry): boolean {
  const ends = [0, 1].flatMap((axis) => [0, uvScale?.[axis] ?? 1].map((end) => end + (uvOffset?.[axis] ?? 0)));
  return uvsRepeat || ends.some((end) => end < 0 || end > 1);
}

/** How far along the view the middle of a geometry is. */
function distanceOf({ bounds }: Geometry, m: Mat4, toEye: Vec3): number {
  const x = (bounds.min[0] + bounds.max[0]) / 2;
  const y = (bounds.min[1] + bounds.max[1]) / 2;
  const z = (bounds.min[2] + bounds.max[2]) / 2;
  let distance = 0;
  for (let row = 0; row < 3; row++)
    distance -= toEye[row] * (m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
  return distance;
}
