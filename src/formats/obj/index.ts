import { InputError } from '../../errors.ts';
import { boxAround } from '../../math/bounds.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vector.ts';
import { Mesh, type MeshPart } from '../../scene/mesh.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Assets, SourceFile } from '../assets.ts';
import { createModelScene, frameScene, studioLights } from '../model-scene.ts';
import type { ViewOptions } from '../view-options.ts';
import { buildGeometry } from './build-geometry.ts';
import type { ObjDocument } from './document.ts';
import { loadLooks, PLAIN } from './materials.ts';
import { completeNormals } from './normals.ts';
import { parseObj } from './parse-obj.ts';
import { TripleTable } from './triple-table.ts';

/** How a file that is shown on its own draws each kind of part. OBJ has no notion of a back face. */
const STYLES = {
  triangles: { name: 'faces', shader: 'lambert', doubleSided: true },
  lines: { name: 'lines', thickness: 1.5 },
  points: { name: 'points', thickness: 3 },
} as const;

/** A mesh with a part for the faces, the lines and the points of each material. */
export async function loadObj(file: SourceFile, assets: Assets): Promise<Mesh> {
  const document = parseObj(file, (fault) => assets.warn(fault));
  return new Mesh(await buildParts(document, [0, 0, 0], file, assets));
}

/** The model alone, framed and lit. */
export async function loadObjScene(file: SourceFile, assets: Assets, options: ViewOptions = {}): Promise<Scene> {
  const document = parseObj(file, (fault) => assets.warn(fault));
  const origin = nearestToOrigin(document);
  const parts = await buildParts(document, origin, file, assets);

  const scene = createModelScene(options);
  for (const [topology, group] of Map.groupBy(parts, (part) => part.geometry.topology)) {
    const style = STYLES[topology];
    scene.resources.meshes.set(style.name, new Mesh(group));
    scene.add({ ...style, mesh: style.name, position: origin });
  }
  scene.lights.push(...studioLights(frameScene(scene, options)));
  return scene;
}

/** A survey's coordinates run to millions, where 32 bits are too coarse, so vertices are kept relative to this. */
function nearestToOrigin({ positions }: ObjDocument): Vec3 {
  const { min, max } = boxAround(positions.values.subarray(0, positions.length));
  return [clamp(0, min[0], max[0]), clamp(0, min[1], max[1]), clamp(0, min[2], max[2])];
}

async function buildParts(document: ObjDocument, origin: Vec3, file: SourceFile, assets: Assets): Promise<MeshPart[]> {
  const looks = await loadLooks(document, assets);
  completeNormals(document);
  const vertices = new TripleTable(document.positions.length / 3);
  try {
    return document.batches.map((batch) => {
      const { material, ...uvTransform } = looks.get(batch.material) ?? PLAIN;
      return { geometry: buildGeometry(document, batch, { origin, ...uvTransform }, vertices), material };
    });
  } catch (error) {
    throw error instanceof InputError ? new InputError({ ...error.fault, file: file.path }, { cause: error }) : error;
  }
}
