import { LIMITS } from '../../limits.ts';
import { CORNERS } from '../../math/topology.ts';
import type { Geometry } from '../../scene/geometry.ts';
import type { InstanceOptions } from '../../scene/model.ts';
import type { TransformOptions } from '../../scene/transform.ts';
import { Accessors } from './accessors.ts';
import { readCopies, readSkeleton, type Skeleton } from './attachments.ts';
import { BufferViews } from './buffers.ts';
import { choose } from './choose.ts';
import { readClip, type Clip } from './clips.ts';
import { checkExtensions } from './extensions.ts';
import { readFinish, type Finish } from './finishes.ts';
import type { GltfFile } from './gltf-file.ts';
import { readHierarchy, type Node } from './hierarchy.ts';
import { readPrimitive } from './primitives.ts';
import { Textures, type TextureSource } from './textures.ts';

export interface Part {
  readonly geometry: Geometry;
  readonly finish: Finish;
}

/** All that was read of a file. The maps are by index in it. */
export interface Contents {
  readonly nodes: readonly Node[];
  readonly meshes: ReadonlyMap<number, readonly Part[]>;
  readonly skeletons: ReadonlyMap<number, Skeleton>;
  /** By node. */
  readonly copies: ReadonlyMap<number, readonly TransformOptions[]>;
  readonly clips: ReadonlyMap<number, Clip>;
  readonly textures: Textures;
}

/** What a frame takes for each part and each joint of an object. */
const DRAW_BYTES = 500;

/** The index of the clip that an instance plays, if any. */
export function clipIndex(gltf: GltfFile, clip: InstanceOptions['clip']): number | undefined {
  if (clip === false || (clip === undefined && gltf.count('animations') === 0)) return undefined;
  return choose(gltf.path, 'clip', clip ?? 0, gltf.names('animations'));
}

/** Reads what the default scene needs for `uses`, or for any use. */
export async function readContents(gltf: GltfFile, uses: readonly InstanceOptions[] | undefined): Promise<Contents> {
  checkExtensions(gltf);
  const views = new BufferViews(gltf);
  const accessors = new Accessors(gltf, views);
  const nodes = readHierarchy(gltf);
  const drawn = nodes.filter(({ isShown, definition }) => isShown && definition.mesh !== undefined);
  const primitives = primitivesOf(gltf, drawn);

  // Pictures are decoded on other threads while the geometry is read. A fault in them is reported after any in that.
  const isLit = uses?.some(({ shader }) => shader === undefined) ?? true;
  const finishes = new Set(primitives.values().flatMap((list) => list.map(({ finish }) => finish)));
  const textures = Textures.decode(
    gltf,
    views,
    [...finishes].flatMap((finish) => sourcesOf(finish, isLit)),
  );
  textures.catch(() => {});

  const meshes = new Map<number, Part[]>();
  for (const [mesh, list] of primitives) {
    const parts: Part[] = [];
    for (const owner of list) {
      const geometry = await readPrimitive(gltf, accessors, owner, owner.finish.uvSets);
      if (geometry) parts.push({ geometry, finish: owner.finish });
    }
    meshes.set(mesh, parts);
  }
  if (!meshes.values().some((parts) => parts.length > 0)) {
    throw gltf.error([], 'its scene has no mesh to draw', 'Export it with its meshes');
  }

  const skeletons = new Map<number, Skeleton>();
  const copies = new Map<number, TransformOptions[]>();
  for (const node of drawn) {
    const { skin, mesh } = node.definition;
    if (skin !== undefined) {
      if (!skeletons.has(skin)) skeletons.set(skin, await readSkeleton(gltf, accessors, skin));
      checkJoints(gltf, node, meshes.get(mesh!)!, skeletons.get(skin)!);
    }
    const transforms = await readCopies(gltf, accessors, node);
    if (transforms) copies.set(node.index, transforms);
  }

  checkSize(gltf, drawn, { meshes, skeletons, copies });

  const clips = new Map<number, Clip>();
  for (const index of new Set(uses?.map(({ clip }) => clipIndex(gltf, clip)) ?? gltf.names('animations').keys())) {
    if (index !== undefined) clips.set(index, await readClip(gltf, accessors, index));
  }
  return { nodes, meshes, skeletons, copies, clips, textures: await textures };
}

/** By mesh. */
function primitivesOf(gltf: GltfFile, drawn: readonly Node[]) {
  const finishes = new Map<number | undefined, Finish>();
  const users = new Map(drawn.map(({ definition, index }) => [definition.mesh!, index]));
  return new Map(
    users.entries().map(([mesh, node]) => [
      mesh,
      gltf.get('meshes', mesh, ['nodes', node, 'mesh']).primitives.map((primitive, i) => {
        const at = ['meshes', mesh, 'primitives', i];
        const finish = finishes.getOrInsertComputed(primitive.material, (index) =>
          readFinish(gltf, index, [...at, 'material']),
        );
        return { primitive, at, finish };
      }),
    ]),
  );
}

function sourcesOf({ base, lit }: Finish, isLit: boolean): TextureSource[] {
  const maps = isLit && lit ? [...lit.maps.values()] : [];
  return [...(base ? [base] : []), ...maps.map(({ source }) => source)];
}

/** Instancing multiplies, so a small file can ask for a frame that would never end. */
function checkSize(
  gltf: GltfFile,
  drawn: readonly Node[],
  contents: Pick<Contents, 'meshes' | 'skeletons' | 'copies'>,
): void {
  let primitives = 0;
  for (const { index, definition } of drawn) {
    const parts = contents.meshes.get(definition.mesh!)!;
    const copies = contents.copies.get(index)?.length ?? 1;
    const joints = contents.skeletons.get(definition.skin!)?.joints.length ?? 0;
    gltf.claim(copies * (parts.length + joints) * DRAW_BYTES, ['nodes', index]);
    for (const { geometry } of parts) primitives += (copies * geometry.indices.length) / CORNERS[geometry.topology];
  }
  if (primitives <= LIMITS.modelPrimitives) return;
  throw gltf.error(
    [],
    `it draws ${primitives} triangles, lines and points, past the limit of ${LIMITS.modelPrimitives}`,
  );
}

const highestJoints = new WeakMap<Geometry, number>();

function checkJoints(gltf: GltfFile, node: Node, parts: readonly Part[], { joints }: Skeleton): void {
  for (const { geometry } of parts) {
    const highest = highestJoints.getOrInsertComputed(
      geometry,
      () => geometry.joints?.reduce((a, b) => Math.max(a, b)) ?? -1,
    );
    if (highest < joints.length) continue;
    throw gltf.error(
      ['nodes', node.index, 'skin'],
      `its mesh uses joint ${highest}, but the skin has ${joints.length}`,
    );
  }
}
