import type { Topology } from '../../math/topology.ts';
import type { Referrer } from '../assets.ts';
import { FloatList, IntList } from './lists.ts';

/** Offsets in one corner of a face, line or point. Each holds an index counted from 0, or `NONE`. */
export const Corner = { position: 0, uv: 1, normal: 2, stride: 3 } as const;
export const NONE = -1;

/** The faces, lines or points of one material, in the file's order. */
export interface Batch {
  readonly topology: Topology;
  readonly material: string | undefined;
  readonly corners: IntList;
  /** For each face, how many corners it has. */
  readonly faceSizes: IntList;
  /** For each face, its smoothing group; 0 is flat. */
  readonly smoothingGroups: IntList;
}

/** What an OBJ file says, with its indices resolved and checked. */
export class ObjDocument {
  /** x, y, z. */
  readonly positions = new FloatList();
  /** Red, green, blue and alpha from 0 to 1 for each position, or nothing at all. */
  readonly colors = new FloatList();
  /** u, v. */
  readonly uvs = new FloatList();
  /** x, y, z, of any length. */
  readonly normals = new FloatList();
  readonly batches: Batch[] = [];
  /** The MTL files, each with where it is first named. */
  readonly libraries = new Map<string, Referrer>();
  /** The materials, each with where it is first used. */
  readonly materials = new Map<string, Referrer>();

  addBatch(topology: Topology, material: string | undefined): Batch {
    const [corners, faceSizes, smoothingGroups] = [new IntList(), new IntList(), new IntList()];
    const batch = { topology, material, corners, faceSizes, smoothingGroups };
    this.batches.push(batch);
    return batch;
  }
}
