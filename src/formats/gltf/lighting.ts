// The light on a model that is rendered on its own.
import { checkRange } from '../../check.ts';
import { LIMITS } from '../../limits.ts';
import { mat4 } from '../../math/matrix4.ts';
import { vector } from '../../math/vector.ts';
import type { Light } from '../../scene/light.ts';
import type { Scene } from '../../scene/scene.ts';
import { PosedVertices } from '../posed-vertices.ts';
import { SUN_DIRECTION, type Floor } from './floor.ts';
import type { GltfFile } from './gltf-file.ts';
import type { GltfOptions } from './options.ts';

/** With shadows, a sun takes over part of the studio's light. */
const Shares = { sun: 0.7, studio: 0.6 } as const;

/** Lights in real units, as Blender exports them, are hundreds of times this. They are dimmed to `EXPOSED`. */
const BURNT_OUT = 16;
const EXPOSED = 1.5;

const checkExposure = (exposure: number): number => checkRange('exposure', exposure, 1e-30, 1e9);

/** With a `floor`, there are shadows. */
export function lightInStudio(scene: Scene, { exposure = 1 }: GltfOptions, floor: Floor | undefined): void {
  scene.lights.push({ type: 'ambient', intensity: checkExposure(exposure) * (floor ? Shares.studio : 1) });
  if (!floor) return;
  const intensity = Shares.sun * exposure;
  scene.lights.push({ type: 'directional', direction: SUN_DIRECTION, intensity, shadows: true });
  floor.add(intensity);
}

export function lightAsInFile(gltf: GltfFile, scene: Scene, lights: readonly Light[], options: GltfOptions): void {
  if (lights.length > LIMITS.lights) {
    throw gltf.error(
      [],
      `${lights.length} lights are more than the limit of ${LIMITS.lights}`,
      'Use the studio lighting',
    );
  }
  const exposure = checkExposure(options.exposure ?? exposureFor(scene, lights));
  scene.lights.push(...lights.map((light) => ({ ...light, intensity: light.intensity! * exposure })));
  if (!options.shadows) return;
  const sun = scene.lights.find((light) => light.type === 'directional');
  if (sun) sun.shadows = true;
  else gltf.warn('none of its lights is directional, so there are no shadows', 'Use the studio lighting');
}

function exposureFor(scene: Scene, lights: readonly Light[]): number {
  const { centre, radius } = new PosedVertices(scene, [0]).sphere;
  const arriving = lights.map((light) => {
    if (!('position' in light)) return light.intensity!;
    // A lamp among the model's parts is judged by what reaches their rim.
    const distance = Math.max(radius, vector.distance(mat4.column(light.parent!.worldMatrix, 3), centre));
    return light.intensity! / (distance * distance);
  });
  const total = arriving.reduce((sum, intensity) => sum + intensity);
  return total > BURNT_OUT && Number.isFinite(total) ? Math.max(EXPOSED / total, 1e-30) : 1;
}
