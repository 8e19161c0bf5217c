// The unseen floor on which a model's shadow shows in the studio.
import { cosDegrees, sinDegrees } from '../../math/portable.ts';
import { vector, type Vec3 } from '../../math/vector.ts';
import { GameObject } from '../../scene/game-object.ts';
import { Mesh } from '../../scene/mesh.ts';
import type { Scene } from '../../scene/scene.ts';
import { shadowCatcher } from '../../shaders/pbr/shadow-catcher.ts';
import { PosedVertices } from '../posed-vertices.ts';

/** Steep, so that the shadow takes little room. With y at −1, it leads from a height of 1 to the floor. */
export const SUN_DIRECTION: Vec3 = [0.2, -1, -0.45];
const OUTLINE_POINTS = 16;

export class Floor {
  readonly #scene: Scene;
  readonly #level: number;
  readonly #vertices: PosedVertices;

  /** The model stands on it in its first pose, and it lies under the poses at `times`. */
  constructor(scene: Scene, times: readonly number[]) {
    this.#scene = scene;
    this.#level = new PosedVertices(scene, [0]).farthest([0, -1, 0])[1];
    this.#vertices = new PosedVertices(scene, times);
  }

  /** `unshadowed` is the sun's intensity. */
  add(unshadowed: number): void {
    const scene = this.#scene;
    const { centre, radius } = this.#vertices.sphere;
    const [{ geometry }] = scene.resources.meshes.get('quad').parts;
    const material = { shader: shadowCatcher, uniforms: { unshadowed }, alphaMode: 'blend' } as const;
    scene.resources.meshes.set('floor', new Mesh([{ geometry, material }]));
    // The gap keeps it from fighting with a floor that the model has itself.
    const position: Vec3 = [centre[0], this.#level - radius / 500, centre[2]];
    scene.add({ name: 'floor', mesh: 'floor', position, rotation: { pitch: -90 }, scale: 8 * radius });
  }

  /** Adds points around all that the shadow covers, for the camera to be fitted to. */
  addShadowOutline(): GameObject {
    const scene = this.#scene;
    scene.resources.meshes.set('point', new Mesh({ topology: 'points', positions: [0, 0, 0] }));
    const outline = scene.add({});
    for (let i = 0; i < OUTLINE_POINTS; i++) {
      const [x, z] = [cosDegrees, sinDegrees].map((along) => along((360 * i) / OUTLINE_POINTS));
      // A vertex's height carries its shadow further along (x, z) by this much.
      const vertex = this.#vertices.farthest([x, vector.dot([x, 0, z], SUN_DIRECTION), z]);
      const position = vector.add(vertex, vector.scale(SUN_DIRECTION, Math.max(0, vertex[1] - this.#level)));
      outline.add(new GameObject({ mesh: 'point', position }));
    }
    return outline;
  }
}
