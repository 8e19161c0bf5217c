import { allInOrder } from '../../all-in-order.ts';
import { InputError, suggest } from '../../errors.ts';
import type { Image } from '../../image/image.ts';
import { inTurns } from '../../in-turns.ts';
import type { Vec2, Vec3 } from '../../math/vector.ts';
import type { Material } from '../../scene/mesh.ts';
import { Texture } from '../../scene/texture.ts';
import type { AssetKind, Assets, Referrer, SourceFile } from '../assets.ts';
import type { ObjDocument } from './document.ts';
import { withOpacity } from './opacity-map.ts';
import { parseMtl, type MtlMaterial, type TextureMap } from './parse-mtl.ts';

/** A material, with the change that its map makes to the texture coordinates. */
export interface Look {
  readonly material?: Material;
  readonly uvScale: Vec2;
  readonly uvOffset: Vec2;
}

/** For faces that name no material. */
export const PLAIN: Look = { uvScale: [1, 1], uvOffset: [0, 0] };
const NEUTRAL_GREY: Vec3 = [0.8, 0.8, 0.8];
const WHITE: Vec3 = [1, 1, 1];
const MOST_WARNINGS = 10;
/** Their pictures decode side by side, and their files are in memory meanwhile. */
const MATERIALS_AT_ONCE = 4;

/** The look of each material that a face, line or point uses. Only their textures are read. */
export async function loadLooks(document: ObjDocument, assets: Assets): Promise<Map<string | undefined, Look>> {
  const defined = new Map<string, MtlMaterial>();
  let hasAllLibraries = true;
  for (const [reference, from] of document.libraries) {
    const file = await readOrWarn(assets, reference, from, 'material');
    if (!file) hasAllLibraries = false;
    else for (const [name, material] of parseMtl(file)) defined.getOrInsert(name, material);
  }

  const used = new Set(document.batches.flatMap(({ material }) => material ?? []));
  const unknown = hasAllLibraries ? [...used.difference(defined)] : [];
  for (const name of unknown.slice(0, MOST_WARNINGS)) {
    const problem = `there is no material "${name.slice(0, 80)}", so grey is used`;
    const fix = suggest(name, defined.keys()) ?? 'Define it in an MTL file, and name that with "mtllib"';
    assets.warn({ ...document.materials.get(name), problem, fix });
  }

  const textures = new Textures(assets);
  const inTurn = inTurns(MATERIALS_AT_ONCE);
  const entryOf = async (name: string) => [name, await lookOf(defined.get(name) ?? {}, textures)] as const;
  return new Map(await allInOrder([...used].map((name) => inTurn(() => entryOf(name)))));
}

async function lookOf(mtl: MtlMaterial, textures: Textures): Promise<Look> {
  const texture = await textures.of(mtl);
  const { diffuse = texture ? WHITE : NEUTRAL_GREY, opacity = 1 - (mtl.transparency ?? 0) } = mtl;
  const map = mtl.diffuseMap ?? mtl.opacityMap;
  // Maya writes black where a map gives the colour.
  const isPlaceholder = mtl.diffuseMap && diffuse.every((channel) => channel === 0);
  const tint = isPlaceholder ? (texture ? WHITE : NEUTRAL_GREY) : diffuse;
  // Exporters disagree on which end of `d` and `Tr` is opaque, and nobody exports a surface to be invisible.
  const alpha = opacity === 0 ? 1 : opacity;
  return {
    material: { color: [...tint, alpha], texture },
    uvScale: map?.scale ?? PLAIN.uvScale,
    uvOffset: map?.offset ?? PLAIN.uvOffset,
  };
}

/** Makes each texture once, however many materials share it. */
class Textures {
  readonly #assets: Assets;
  readonly #byMaps = new Map<string, Promise<Texture | undefined>>();

  constructor(assets: Assets) {
    this.#assets = assets;
  }

  of({ diffuseMap, opacityMap }: MtlMaterial): Promise<Texture | undefined> {
    const key = JSON.stringify([diffuseMap, opacityMap].map((map) => map && [map.from.file, map.reference, map.clamp]));
    return this.#byMaps.getOrInsertComputed(key, async () => {
      const [diffuse, opacity] = [await this.#imageOf(diffuseMap), await this.#imageOf(opacityMap)];
      const image = opacity && opacity !== diffuse ? withOpacity(diffuse, opacity) : diffuse;
      const wrap = (diffuseMap ?? opacityMap)?.clamp ? 'clamp' : undefined;
      return image && new Texture(image, { filter: 'mipmap', wrap });
    });
  }

  /** A picture that cannot be had is a warning, but a damaged one is an error. */
  async #imageOf(map: TextureMap | undefined): Promise<Image | undefined> {
    if (!map || !(await readOrWarn(this.#assets, map.reference, map.from, 'image'))) return undefined;
    return this.#assets.readImage(map.reference, map.from);
  }
}

/** OBJ files often travel without their companions, and are still worth drawing. */
async function readOrWarn(
  assets: Assets,
  reference: string,
  from: Referrer,
  kind: AssetKind,
): Promise<SourceFile | undefined> {
  try {
    return await assets.read(reference, from, kind);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    assets.warn({ ...error.fault, problem: `${error.fault.problem}, so the model is drawn without it` });
    return undefined;
  }
}
