import { InputError } from '../../errors.ts';
import type { Area } from '../../math/bounds.ts';
import { mat3 } from '../../math/matrix3.ts';
import { vector } from '../../math/vector.ts';
import { GameObject } from '../../scene/game-object.ts';
import type { SceneStream } from '../../scene/scene.ts';
import { buildMap, type BuiltMap } from './build/map.ts';
import type { Content } from './content.ts';
import { gridRect } from './geometry/canvas.ts';
import { cornersOf, flipY, growRect, holds, moveRect, rectAround, toArea, type Rect } from './geometry/rect.ts';
import { readDocument } from './read/document.ts';
import type { Fields } from './read/fields.ts';
import { allLayers } from './read/layer.ts';
import type { Library } from './read/library.ts';
import { loadImages, readMap, type MapData } from './read/map.ts';
import { readWorld, type WorldEntry } from './read/world.ts';
import type { Selection } from './selection.ts';

interface MapChunk {
  readonly key: number;
  readonly area: Area;
  load(): Promise<BuiltMap & { readonly bytes: number }>;
}

/** The engine's `ChunkStream`, which a format may not import. */
export type StreamClass = new (options: { parent: GameObject; chunks: () => Iterable<MapChunk> }) => SceneStream;

/** Pixels by which a map's tiles and objects may stick out of it, and still be loaded before they come into view. */
const OVERHANG = 1024;
const BYTES_PER_OBJECT = 1000;

/**
 * A world's maps are loaded as the camera nears them. With `survey`, each is also read once now, for its true size
 * and its names. Without it, only those whose size the world leaves out are.
 */
export async function loadWorld(
  root: Fields,
  library: Library,
  selection: Selection,
  survey: boolean,
  Stream: StreamClass,
): Promise<Content> {
  const { assets } = library;
  const open = async ({ reference, from }: WorldEntry): Promise<MapData> =>
    readMap((await readDocument(await assets.read(reference, from, 'map'), 'map')).root, library);

  const entries = await readWorld(root, assets);
  const members: { entry: WorldEntry; rect: Rect; repeats: boolean }[] = [];
  let grid: Content['grid'];
  for (const entry of entries) {
    const map = survey || !entry.size ? await open(entry) : undefined;
    const rect = map ? gridRect(map) : { x: 0, y: 0, width: entry.size![0], height: entry.size![1] };
    members.push({ entry, rect: moveRect(rect, entry.position), repeats: survey && hasRepeatingImage(map!) });
    if (map) selection.learnNames(map);
    grid ??= map?.grid;
  }
  if (survey) selection.checkNames(root.file);
  const canvas = rectAround(members.flatMap(({ rect }) => cornersOf(rect)));

  return {
    canvas,
    grid,
    build({ camera, resources, streams }, sampling) {
      if (camera.type !== '2d') {
        throw root.error(undefined, 'a world is streamed only for a 2D camera', 'Place its maps one by one');
      }
      const parent = new GameObject({ properties: { tiled: { area: toArea(canvas) } } });
      const chunks = members.map(({ entry, rect, repeats }, key) => {
        // An infinite map may lie on any side of its position, which the world's size for it does not tell.
        const doubt = survey || !entry.size ? 0 : Math.max(...entry.size);
        const reach = growRect(repeats ? canvas : rect, Math.max(OVERHANG, doubt));
        async function load() {
          const map = await open(entry);
          await loadImages(map, library);
          const backdrop = moveRect(reach, vector.scale(entry.position, -1));
          if (!holds(backdrop, gridRect(map))) {
            const problem = `"${entry.reference}" is far larger than the world says`;
            throw new InputError({ ...entry.from, problem, fix: 'Correct its width and height, or leave them out' });
          }
          const built = buildMap(map, { resources, assets, selection, ...sampling, inGame: false, backdrop });
          built.object.name = entry.reference;
          built.object.transform.position = flipY(entry.position);
          return { ...built, bytes: bytesOf(map) };
        }
        return { key, reach, load };
      });
      streams.push(new Stream({ parent, chunks: inWorldSpace(parent, chunks) }));
      return parent;
    },
  };
}

/** Lists the chunks with their areas in the scene's space, which change when the world's group is moved. */
function inWorldSpace(parent: GameObject, chunks: readonly (Omit<MapChunk, 'area'> & { reach: Rect })[]) {
  let placed: { pose: string; chunks: MapChunk[] } | undefined;
  return (): MapChunk[] => {
    const matrix = mat3.fromMat4(parent.worldMatrix);
    const areaOf = (rect: Rect): Area =>
      toArea(rectAround(cornersOf(rect).map((corner) => flipY(mat3.transformPoint(matrix, flipY(corner))))));
    if (placed?.pose !== matrix.join()) {
      placed = { pose: matrix.join(), chunks: chunks.map((chunk) => ({ ...chunk, area: areaOf(chunk.reach) })) };
    }
    return placed.chunks;
  };
}

const hasRepeatingImage = ({ layers }: MapData): boolean =>
  allLayers(layers).some((layer) => layer.type === 'imagelayer' && layer.repeat.includes(true));

/** What a map holds once it is built, apart from the tilesets that maps share. */
function bytesOf({ layers }: MapData): number {
  let bytes = 0;
  for (const layer of allLayers(layers)) {
    bytes += BYTES_PER_OBJECT;
    if (layer.type === 'objectgroup') bytes += BYTES_PER_OBJECT * layer.objects.length;
    if (layer.type === 'imagelayer' && layer.image?.size) bytes += layer.image.image.pixels.byteLength;
    if (layer.type === 'tilelayer') {
      bytes += layer.chunks.reduce((sum, { cells }) => sum + cells.byteLength, 200 * layer.used.size);
    }
  }
  return bytes;
}
