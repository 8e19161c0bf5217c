// A world of 100,000 × 100,000 tiles, streamed around the player. Slimes patrol whether or not they are in view.
// x and y move, coins are picked up by walking over them, and space pops the slimes nearby.
import {
  Camera2D,
  chunkGrid,
  ChunkStream,
  createRandom,
  defineGame,
  followCamera,
  GameObject,
  Scene,
  TileMap,
  Tileset,
  vector,
} from 'ckrender';
import type { Behavior, LoadedChunk, Region, Vec2 } from 'ckrender';
import { Ground, groundAt, terrainCells, Thing, thingCells } from './archipelago.ts';

const TILE = 16;
const WORLD_TILES = 100_000;
const CHUNK_TILES = 32;
const START: Vec2 = [50_040, 50_010];
const [PLAYER_SPEED, SLIME_SPEED] = [140, 24];

const centreOf = ([column, row]: Vec2): Vec2 => [(column + 0.5) * TILE, -(row + 0.5) * TILE];
const cellAt = ([x, y]: readonly number[]): Vec2 => [Math.floor(x / TILE), Math.floor(-y / TILE)];
const onLand = (place: readonly number[]): boolean => groundAt(...cellAt(place)) >= Ground.sand;
const sprite = (index: number): Region => [index * TILE, 0, TILE, TILE];

/** Walks to and fro, turning at the end of its beat or at the water. */
function patrol(direction: Vec2, beatSeconds: number): Behavior {
  let walked = 0;
  return (slime, { deltaTime }) => {
    walked += deltaTime;
    const ahead = vector.add(slime.transform.position, [direction[0] * TILE, direction[1] * TILE, 0]);
    if (walked > beatSeconds || !onLand(ahead)) [direction, walked] = [vector.scale(direction, -1), 0];
    else slime.transform.translate(...vector.scale(direction, SLIME_SPEED * deltaTime));
    slime.region = sprite(4 + (Math.floor(4 * walked) % 2));
  };
}

export default defineGame(async ({ load, spawn, destroy }) => {
  const scene = new Scene({ background: '#3178b6' });
  const [terrain, props, sprites, boat] = await Promise.all(
    ['terrain', 'props', 'sprites', 'boat'].map((name) => load.texture(`../assets/${name}.png`)),
  );
  scene.resources.textures.set('sprites', sprites).set('boat', boat);
  scene.resources.tilesets.set('terrain', Tileset.fromAtlas(terrain, { tileSize: [TILE, TILE] })).set(
    'things',
    new Tileset([
      { texture: props, region: [0, 0, 26, 32], offset: [-5, 0] },
      { texture: props, region: [78, 0, 20, 32], offset: [-2, 0] },
      { texture: props, region: [98, 0, 16, 16] },
      { texture: props, region: [114, 0, 16, 16] },
      { texture: sprites, region: sprite(7) },
    ]),
  );

  /** Adds a layer whose tile maps come and go. */
  function streamLayer(name: string, overhang: number, build: (origin: Vec2) => GameObject | LoadedChunk): ChunkStream {
    const chunks = chunkGrid({
      size: [CHUNK_TILES * TILE, CHUNK_TILES * TILE],
      count: [WORLD_TILES / CHUNK_TILES, WORLD_TILES / CHUNK_TILES],
      overhang,
      load: (column, row) => build([column * CHUNK_TILES, row * CHUNK_TILES]),
    });
    const stream = new ChunkStream({ parent: scene.add({ name }), chunks, budget: 1 << 20 });
    scene.streams.push(stream);
    return stream;
  }

  const ground = streamLayer('ground', 0, (origin) => {
    const cells = terrainCells(...origin, CHUNK_TILES);
    return new GameObject({ tilemap: new TileMap({ tileset: 'terrain', columns: CHUNK_TILES, origin, cells }) });
  });

  // What has been taken is kept outside the chunks, since they are forgotten. Logic reads only that.
  const taken = new Map<string, Vec2>();
  const loadedThings = new Set<TileMap>();
  const clear = (map: TileMap, cell: Vec2) => map.get(...cell) !== 0 && map.set(...cell, 0);
  streamLayer('things', TILE, (origin) => {
    const cells = thingCells(...origin, CHUNK_TILES);
    const tilemap = new TileMap({ tileset: 'things', columns: CHUNK_TILES, cellSize: [TILE, TILE], origin, cells });
    for (const cell of taken.values()) clear(tilemap, cell);
    loadedThings.add(tilemap);
    return { object: new GameObject({ tilemap }), unload: () => loadedThings.delete(tilemap) };
  });

  const slimes = scene.add({ name: 'slimes' });
  const random = createRandom(4);
  const near = (start: number) => start + Math.floor(120 * random() - 60);
  while (slimes.children.length < 150) {
    const position = centreOf([near(START[0]), near(START[1])]);
    const behavior = patrol(random() < 0.5 ? [1, 0] : [0, 1], 2 + 4 * random());
    if (onLand(position))
      spawn(slimes, { mesh: 'quad', texture: 'sprites', region: sprite(4), position, scale: TILE }, behavior);
  }

  const player = scene.add({ name: 'player', mesh: 'quad', position: centreOf(START) });
  function dressPlayer(stride: number): void {
    const sailing = !onLand(player.transform.position);
    player.texture = sailing ? 'boat' : 'sprites';
    player.region = sailing ? undefined : sprite(stride);
    player.transform.scale = sailing ? 2 * TILE : TILE;
  }
  dressPlayer(0);

  const side = WORLD_TILES * TILE;
  scene.camera = new Camera2D({ zoom: 2 });
  followCamera(scene, { target: player, rate: 5, bounds: { left: 0, top: 0, right: side, bottom: -side } });
  scene.goldens = [
    { name: 'start' },
    { name: 'popped', time: 0.4 },
    { name: 'sailing', time: 2.5 },
    { name: 'back', time: 38 },
  ];

  return {
    scene,
    input: await load.input('patrol.input.json'),
    update({ input, time, deltaTime }) {
      player.transform.translate(input.x * PLAYER_SPEED * deltaTime, input.y * PLAYER_SPEED * deltaTime);
      dressPlayer(input.x || input.y ? 1 + (Math.floor(8 * time) % 2) : 0);
      const { position } = player.transform;

      const cell = cellAt(position);
      if (thingCells(...cell, 1)[0] === Thing.coin) {
        taken.set(String(cell), cell);
        for (const map of loadedThings) clear(map, cell);
      }
      if (!input.pressed('space')) return;
      for (const slime of slimes.children) {
        if (vector.distance(slime.transform.position, position) < 6 * TILE) destroy(slime);
      }
    },
    status: () => ({
      tile: cellAt(player.transform.position).join(', '),
      coins: taken.size,
      slimes: slimes.children.length,
      'ground chunks': ground.loaded,
    }),
  };
});
