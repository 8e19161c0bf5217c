// What the benchmarks' scenes are made of.
import {
  createRandom,
  Mesh,
  PerspectiveCamera,
  Scene,
  Texture,
  TileMap,
  Tileset,
  type SceneOptions,
  type TextureOptions,
  type TileMapOptions,
} from 'ckrender';

export const VIEWPORT = [1920, 1080] as const;
export const random = createRandom(7);
export const spread = (reach: number): number => (2 * random() - 1) * reach;
export const times = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** A speckled square, in which each `disc` texels square holds a disc with clear corners. */
export function texture(side: number, options: TextureOptions & { disc?: number } = {}): Texture {
  const { disc } = options;
  const hue = Math.floor(random() * 0x7f7f7f) & 0x7f7f7f;
  const pixels = new Uint32Array(side * side).map((_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    const isClear = disc && Math.hypot((x % disc) + 0.5 - disc / 2, (y % disc) + 0.5 - disc / 2) > disc / 2;
    return isClear ? 0 : 0xff00_0000 + hue + 0x010101 * (((x ^ y) & 63) + Math.floor(random() * 32));
  });
  return new Texture({ width: side, height: side, pixels }, options);
}

/** A unit sphere. Its upper half follows a second joint, if it is `skinned`. */
export function sphere(triangles: number, skinned = false): Mesh {
  const rings = Math.round(Math.sqrt(triangles / 4));
  const row = 2 * rings + 1;
  const uvs = times((rings + 1) * row, (i) => [(i % row) / (2 * rings), Math.floor(i / row) / rings]);
  const positions = uvs.flatMap(([u, v]) => [
    Math.sin(Math.PI * v) * Math.sin(2 * Math.PI * u),
    -Math.cos(Math.PI * v),
    Math.sin(Math.PI * v) * Math.cos(2 * Math.PI * u),
  ]);
  const corners = times(rings * 2 * rings, (i) => i + Math.floor(i / (2 * rings)));
  return new Mesh({
    positions,
    normals: positions,
    uvs: uvs.flat(),
    indices: corners.flatMap((at) => [at, at + 1, at + row + 1, at, at + row + 1, at + row]),
    joints: skinned ? uvs.flatMap(() => [0, 1, 0, 0]) : undefined,
    weights: skinned ? uvs.flatMap(([, v]) => [1 - v, v, 0, 0]) : undefined,
  });
}

export const plane = (options?: SceneOptions): Scene =>
  new Scene({ viewport: VIEWPORT, background: '#202838', ...options });

/** A lit space in which a unit sphere fills the picture's height. */
export const space = ({ shadows = false, ...options }: SceneOptions & { shadows?: boolean } = {}): Scene =>
  plane({
    camera: new PerspectiveCamera({ position: [0, 0.8, 2.2], lookAt: [0, 0, 0], fov: 50, near: 0.1, far: 50 }),
    lights: [
      { type: 'ambient', intensity: 0.3 },
      { type: 'directional', direction: [-1, -2, -1], intensity: 0.7, shadows },
    ],
    ...options,
  });

/** Adds a map of 32-pixel tiles, and centres the camera on it. */
export function addMap(scene: Scene, side: number, atlas: Texture, options: Partial<TileMapOptions> = {}): Scene {
  scene.resources.tilesets.set('tiles', Tileset.fromAtlas(atlas, { tileSize: [32, 32] }));
  const cells = new Uint32Array(side * side).map(() => 1 + Math.floor(random() * 64));
  const tilemap = new TileMap({ tileset: 'tiles', columns: side, cells, ...options });
  scene.add({ tilemap });
  scene.camera.transform.position = tilemap.layout.corner(side / 2, side / 2, options.cellSize ?? [32, 32]);
  return scene;
}
