// Each workload is one scene, with at most one texture, whose camera moves. Frame n is the scene at n seconds.
import {
  Camera2D,
  createRandom,
  Mesh,
  PerspectiveCamera,
  Scene,
  Texture,
  TileMap,
  Tileset,
  vector,
  type Camera,
  type Image,
  type Vec3,
} from 'ckrender';
import { shading, tileMap } from '../support/pictures.ts';

export const [WIDTH, HEIGHT] = [1920, 1080];
export const FRAMES = 24;
/** The key of a scene's texture, and of the tileset that is cut from it. */
export const ART = 'art';
export const TILE = 32;
export const SUN = { direction: vector.normalize<Vec3>([-3, -5, -2]), intensity: 0.75, ambient: 0.25 };

type Random = ReturnType<typeof createRandom>;

function stage(camera: Camera, stepPerFrame: Vec3, texture?: Texture): Scene {
  const scene = new Scene({ camera, viewport: [WIDTH, HEIGHT], background: '#182430' });
  const { position } = camera.transform;
  scene.root.animations = [
    (time) => (camera.transform.position = vector.add(position, vector.scale(stepPerFrame, time))),
  ];
  if (texture) scene.resources.textures.set(ART, texture);
  if (camera.type !== '2d') {
    const { direction, intensity, ambient } = SUN;
    scene.lights.push({ type: 'directional', direction, intensity }, { type: 'ambient', intensity: ambient });
  }
  return scene;
}

function retouch(image: Image, change: (pixel: number, x: number, y: number) => number): Image {
  const { width, pixels } = image;
  return { ...image, pixels: pixels.map((pixel, at) => change(pixel, at % width, Math.floor(at / width))) };
}

/** Two layers of 1,000 × 1,000 cells: solid ground, and cut-out discs on three cells in ten. */
function tiles(random: Random, rotation: number, zoom: number): Scene {
  const [side, solids, discs] = [1000, 48, 16];
  const atlas = retouch(tileMap(8 * TILE, 8 * TILE), (pixel, x, y) => {
    if (y < (solids / 8) * TILE) return pixel;
    return Math.hypot((x % TILE) - 15.5, (y % TILE) - 15.5) < 8 + x / TILE ? pixel ^ 0xffffff : 0;
  });
  const texture = new Texture(atlas);
  const camera = new Camera2D({ position: [(side * TILE) / 2, (-side * TILE) / 2], rotation, zoom });
  const scene = stage(camera, [15, -9, 0], texture);
  scene.resources.tilesets.set(ART, Tileset.fromAtlas(texture, { tileSize: [TILE, TILE] }));
  for (const pick of [() => 1 + solids * random(), () => (random() < 0.3 ? 1 + solids + discs * random() : 0)]) {
    scene.add({ tilemap: new TileMap({ tileset: ART, columns: side, cells: new Uint32Array(side * side).map(pick) }) });
  }
  return scene;
}

/** 10,000 turned, filtered and translucent sprites of 32 to 72 pixels, all in view. */
function sprites(random: Random): Scene {
  const puff = retouch(shading(64, 64, 30), (pixel, x, y) => {
    const alpha = Math.max(0, Math.min(220, 14 * (30 - Math.hypot(x - 31.5, y - 31.5))));
    return (alpha << 24) | (pixel & 0xffffff);
  });
  const scene = stage(new Camera2D({ position: [-10, 8] }), [0.9, -0.7, 0], new Texture(puff, { filter: 'linear' }));
  for (let count = 0; count < 10_000; count++) {
    const position = [WIDTH * (random() - 0.5), HEIGHT * (random() - 0.5)] as const;
    scene.add({ mesh: 'quad', texture: ART, position, rotation: 360 * random(), scale: 32 + 40 * random() });
  }
  return scene;
}

/** A ribbed tube of a million triangles, tied in a trefoil and lit per pixel. */
function mesh(random: Random): Scene {
  const [rings, sides, ribs] = [2500, 200, Math.floor(20 + 30 * random())];
  const [positions, normals, indices]: number[][] = [[], [], []];
  const centreOf = (ring: number): Vec3 => {
    const turn = (2 * Math.PI * ring) / rings;
    const reach = 2 + Math.cos(3 * turn);
    return [reach * Math.cos(2 * turn), reach * Math.sin(2 * turn), Math.sin(3 * turn)];
  };
  for (let ring = 0; ring < rings; ring++) {
    const centre = centreOf(ring);
    const tangent = vector.subtract(centreOf(ring + 1), centreOf(ring - 1));
    const outward = vector.normalize(vector.cross(tangent, [0, 0, 1]));
    const downward = vector.normalize(vector.cross(tangent, outward));
    const radius = 0.5 + 0.04 * Math.cos((2 * Math.PI * ribs * ring) / rings);
    const [here, ahead] = [ring * sides, ((ring + 1) % rings) * sides];
    for (let side = 0; side < sides; side++) {
      const [angle, next] = [(2 * Math.PI * side) / sides, (side + 1) % sides];
      const normal = vector.add(vector.scale(outward, Math.cos(angle)), vector.scale(downward, Math.sin(angle)));
      normals.push(...normal);
      positions.push(...vector.add(centre, vector.scale(normal, radius)));
      indices.push(here + side, here + next, ahead + next, here + side, ahead + next, ahead + side);
    }
  }
  const camera = new PerspectiveCamera({ position: [3, 2, 9], lookAt: [0, 0, 0], fov: 45, near: 1, far: 50 });
  const scene = stage(camera, [-0.25, -0.05, 0]);
  scene.resources.meshes.set('knot', new Mesh({ positions, normals, indices }));
  scene.add({ mesh: 'knot', shader: 'lambert' });
  return scene;
}

/** 100 × 100 lit boxes with a mipmapped texture, seen from just above the tallest. */
function city(random: Random): Scene {
  const facade = retouch(tileMap(256, 256), (pixel, x, y) => (x % TILE < 9 || y % TILE < 13 ? 0xffb0c0d0 : pixel));
  const camera = new PerspectiveCamera({ position: [15, 42, 400], lookAt: [-60, 0, 250], near: 1, far: 2000 });
  const scene = stage(camera, [-1.5, -0.15, -1.25], new Texture(facade, { filter: 'mipmap' }));
  for (let z = -495; z < 500; z += 10) {
    for (let x = -495; x < 500; x += 10) {
      const scale = [5 + 3 * random(), 4 + 30 * random() ** 3, 5 + 3 * random()] as const;
      scene.add({ mesh: 'cube', texture: ART, shader: 'lambert', position: [x, scale[1] / 2, z], scale });
    }
  }
  return scene;
}

interface Workload {
  readonly build: (random: Random) => Scene;
  readonly flat: boolean;
  /** Levels by which right renderers may differ, in rounding and in the choice of mipmap. */
  readonly tolerance: number;
  /** The percentage of pixels that may differ by more, where they settle a tie at an edge or between texels. */
  readonly allowedPercent: number;
}

export const WORKLOADS: Record<string, Workload> = {
  tiles: { build: (random) => tiles(random, 0, 1), flat: true, tolerance: 0, allowedPercent: 0 },
  'tiles-turned': { build: (random) => tiles(random, 17, 0.8), flat: true, tolerance: 0, allowedPercent: 0.2 },
  sprites: { build: sprites, flat: true, tolerance: 6, allowedPercent: 0.1 },
  mesh: { build: mesh, flat: false, tolerance: 4, allowedPercent: 0.1 },
  city: { build: city, flat: false, tolerance: 16, allowedPercent: 0.1 },
};
