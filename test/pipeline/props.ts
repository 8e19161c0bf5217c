// Random things to put in scenes. Each `add…` declares a resource, and returns its key.
import {
  Camera2D,
  Mesh,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  Texture,
  TileFlip,
  TileMap,
  Tileset,
  vector,
} from '../../src/index.ts';
import { paint, rgba } from '../image/pictures.ts';

export const FILTERS = ['nearest', 'linear', 'mipmap'];
export const WRAPS = ['repeat', 'clamp', 'mirror'];

function declare(table, resource) {
  const key = `#${[...table.keys()].length}`;
  table.set(key, resource);
  return key;
}

export const addMesh = (scene, geometry) => declare(scene.resources.meshes, new Mesh(geometry));
export const addTexture = (scene, image, options?) => declare(scene.resources.textures, new Texture(image, options));

export function addTileset(scene, image, filter, atlas) {
  const texture = scene.resources.textures.get(addTexture(scene, image, { filter }));
  return declare(scene.resources.tilesets, Tileset.fromAtlas(texture, atlas));
}

/** Noise, in which each texel takes one of `alphas`. */
export const speckles = (dice, [width, height], alphas = [255]) =>
  paint(width, height, () => rgba(...dice.list(3, () => dice.whole(0, 255)), dice.pick(alphas)));

export const ANY_ALPHA = [0, 40, 128, 200, 255, 255];

/** Large enough to cross the pipeline's bins both ways, and odd as often as even. */
export const smallViewport = (dice) => [dice.whole(130, 141), dice.whole(35, 46)];

export const flatScene = (dice, options?) =>
  new Scene({ viewport: smallViewport(dice), background: dice.color(), ...options });

export const flatCamera = (dice) =>
  new Camera2D({ position: dice.point([20, 10]), rotation: dice.between(-180, 180), zoom: dice.magnitude(0.7, 2) });

/** Looks at the origin, and sees about 3 units above and below it. */
export function orbitCamera(dice, options?) {
  const pose = {
    position: vector.scale(vector.normalize(dice.point([1, 1, 1])), 7),
    lookAt: [0, 0, 0],
    near: 1,
    far: 30,
    ...options,
  };
  return dice.chance(0.75)
    ? new PerspectiveCamera({ fov: dice.between(35, 60), ...pose })
    : new OrthographicCamera({ height: 6, ...pose });
}

export const deepScene = (dice, options?) => flatScene(dice, { camera: orbitCamera(dice), ...options });

/** A place, a turn and an uneven scale that mirrors half of the time. */
export const pose3D = (dice, reach = 2) => ({
  position: dice.point([reach, reach, reach]),
  rotation: dice.turn(),
  scale: dice.list(3, () => dice.between(1, 3) * dice.pick([1, -1])),
});

/** Loose vertices with colours, UVs and normals. `corner` places each. */
export const soup = (dice, vertices, corner, alpha = () => 1) => ({
  positions: dice.list(vertices, corner).flatMap(([x, y, z = 0]) => [x, y, z]),
  colors: dice.list(vertices, () => dice.color(alpha())).flat(),
  uvs: dice.list(vertices, () => dice.point([2, 2])).flat(),
  normals: dice.list(vertices, () => vector.normalize([...dice.point([1, 1]), 1])).flat(),
});

/** A sheet of `columns` × `rows` cells that share their corners, each cut in two. `corner` places those. */
export function sheet(columns, rows, corner) {
  const [positions, indices] = [[], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [x, y, z = 0] = corner(column, row);
      const [at, above] = [row * (columns + 1) + column, (row + 1) * (columns + 1) + column];
      positions.push(x, y, z);
      if (row < rows && column < columns) indices.push(at, at + 1, above + 1, at, above + 1, above);
    }
  }
  return { positions, indices };
}

/** A closed mesh around the unit sphere's surface, whose poles have triangles with no area. */
export const globe = (columns, rows) =>
  sheet(columns, rows, (column, row) => {
    const [longitude, latitude] = [(2 * Math.PI * (column % columns)) / columns, Math.PI * (row / rows - 0.5)];
    const radius = row % rows === 0 ? 0 : Math.cos(latitude);
    return [radius * Math.sin(longitude), Math.sin(latitude), radius * Math.cos(longitude)];
  });

/** A map around its object's origin, with gaps and flips, of tiles that are noise. */
export function randomMap(
  dice,
  scene,
  {
    filter = dice.pick(FILTERS),
    tileSize = dice.pick([
      [8, 8],
      [7, 7],
      [12, 5],
      [16, 16],
    ]),
    side = 12,
  } = {},
) {
  const alphas = dice.pick([[255], [0, 255], ANY_ALPHA]);
  const tileset = addTileset(scene, speckles(dice, vector.multiply(tileSize, [3, 2]), alphas), filter, { tileSize });
  const flips = [TileFlip.horizontal, TileFlip.vertical, ...(tileSize[0] === tileSize[1] ? [TileFlip.diagonal] : [])];
  const gaps = dice.pick([0, 0.2]);
  const cell = () =>
    dice.chance(gaps) ? 0 : flips.reduce((sum, flip) => sum + dice.pick([0, flip]), dice.whole(1, 6));
  return new TileMap({ tileset, columns: side, origin: [-side >> 1, -side >> 1], cells: dice.list(side * side, cell) });
}
