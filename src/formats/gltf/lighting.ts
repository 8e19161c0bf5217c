// The light on a model that is rendered on its own.
import { checkRange } from '../../check.ts';
import { LIMITS } from '../../limits.ts';
import { mat4 } from '../../math/matrix4.ts';
import { vector, type Vec3 } from '../../math/vector.ts';
import type { Light } from '../../scene/light.ts';
import { Mesh } from '../../scene/mesh.ts';
import type { Scene } from '../../scene/scene.ts';
import { shadowCatcher } from '../../shaders/pbr/shadow-catcher.ts';
import { PosedVertices } from '../posed-vertices.ts';
import type { GltfFile } from './gltf-file.ts';
import type { GltfOptions } from './options.ts';

/** With shadows, a sun takes over part of the studio's light. It is steep, which keeps the shadow in the picture. */
const Sun = { direction: [0.35, -1, -0.45], intensity: 0.7, studio: 0.6 } as const;

/** Lights in real units, as Blender exports them, are hundreds of times this. They are dimmed to `EXPOSED`. */
const BURNT_OUT = 16;
const EXPOSED = 1.5;

/** Lights the scene with `own`, which are the file's lights, or with the studio if there are none. */
export function lightScene(gltf: GltfFile, scene: Scene, own: readonly Light[], options: GltfOptions): void {
  if (own.length > LIMITS.lights) {
    throw gltf.error([], `${own.length} lights are more than the limit of ${LIMITS.lights}`, 'Use the studio lighting');
  }
  const exposure = checkRange('exposure', options.exposure ?? exposureFor(scene, own), 1e-30, 1e9);
  if (own.length > 0) {
    scene.lights.push(...own.map((light) => ({ ...light, intensity: light.intensity! * exposure })));
    if (!options.shadows) return;
    const sun = scene.lights.find((light) => light.type === 'directional');
    if (sun) sun.shadows = true;
    else gltf.warn('none of its lights is directional, so there are no shadows', 'Use the studio lighting');
  } else if (options.shadows) {
    const intensity = Sun.intensity * exposure;
    scene.lights.push({ type: 'ambient', intensity: Sun.studio * exposure });
    scene.lights.push({ type: 'directional', direction: Sun.direction, intensity, shadows: true });
    addGround(scene, intensity);
  } else {
    scene.lights.push({ type: 'ambient', intensity: exposure });
  }
}

function exposureFor(scene: Scene, lights: readonly Light[]): number {
  if (lights.length === 0) return 1;
  const { centre, radius } = extentOf(scene);
  const arriving = lights.map((light) => {
    if (!('position' in light)) return light.intensity!;
    // A lamp among the model's parts is judged by what reaches their rim.
    const distance = Math.max(radius, vector.distance(mat4.column(light.parent!.worldMatrix, 3), centre));
    return light.intensity! / (distance * distance);
  });
  const total = arriving.reduce((sum, intensity) => sum + intensity);
  return total > BURNT_OUT && Number.isFinite(total) ? Math.max(EXPOSED / total, 1e-30) : 1;
}

/** An unseen floor under the model, on which its shadow shows. */
function addGround(scene: Scene, unshadowed: number): void {
  const { centre, radius, bottom } = extentOf(scene);
  const [{ geometry }] = scene.resources.meshes.get('quad').parts;
  const material = { shader: shadowCatcher, uniforms: { unshadowed }, alphaMode: 'blend' } as const;
  scene.resources.meshes.set('ground', new Mesh([{ geometry, material }]));
  // The gap keeps it from fighting with a floor that the model has itself.
  const position: Vec3 = [centre[0], bottom - radius / 500, centre[2]];
  scene.add({ name: 'ground', mesh: 'ground', position, rotation: { pitch: -90 }, scale: 4 * radius });
}

function extentOf(scene: Scene) {
  const { min, max } = new PosedVertices(scene, [0]).bounds;
  return { centre: vector.lerp(min, max, 0.5), radius: vector.distance(min, max) / 2, bottom: min[1] };
}
