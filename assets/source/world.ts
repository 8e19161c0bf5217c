// scenes/world.scene.json: the island, and what lives on it.
import { Canvas } from './canvas.ts';
import { ground, HOME_COLUMN, HOME_ROW, props } from './island.ts';
import { PROPS } from './props.ts';
import { keyframes } from './scene-text.ts';
import { SPRITES } from './sprites.ts';
import { TILE } from './terrain.ts';

/** The props side by side, and the tiles that name them. */
export function packProps() {
  const pictures = Object.values(PROPS);
  const sheet = new Canvas(
    pictures.reduce((sum, { width }) => sum + width, 0),
    64,
  );
  let left = 0;
  const tiles = pictures.map((picture) => {
    const { width, height } = picture;
    const region = [left, 0, width, height];
    sheet.draw(picture, left, 0);
    left += width;
    // A tree is centred on its cell, and planks are level with the road that leads to them.
    const offset = picture === PROPS.planks ? [0, 4] : width % TILE ? [(TILE - width) / 2, 0] : undefined;
    return { texture: 'props', region, offset };
  });
  return { sheet, tiles };
}

/** The world point that is so many cells right of and below the middle of the village. */
const at = (x: number, y: number) => [Math.round((HOME_COLUMN + x) * TILE), -Math.round((HOME_ROW + y) * TILE)];
const regionOf = (name: keyof typeof SPRITES) => [16 * Object.keys(SPRITES).indexOf(name), 0, 16, 16];
const quad = (texture: string, x: number, y: number, scale: number | number[]) => ({
  mesh: 'quad',
  texture,
  position: at(x, y),
  scale,
});
const sprite = (name: keyof typeof SPRITES, x: number, y: number, facing = 1) => ({
  ...quad('sprites', x, y, [16 * facing, 16]),
  region: regionOf(name),
});

const slime = (x: number, y: number) => ({
  ...sprite('slime', x, y),
  animate: { loop: true, region: keyframes(0.4, (['slime', 'slimeSquashed', 'slime'] as const).map(regionOf)) },
});

function cloud(x: number, y: number) {
  const shadow = { mesh: 'quad', texture: 'cloud', position: [0.25, -1.25], color: '#14283c', opacity: 0.16 };
  const vapour = { mesh: 'quad', texture: 'cloud', opacity: 0.9 };
  return {
    scale: [72, 32],
    animate: { position: keyframes(120, [at(x, y), at(x + 30, y)]) },
    children: [shadow, vapour],
  };
}

export function world() {
  const steps = (['player', 'playerLeftStep', 'player', 'playerRightStep', 'player'] as const).map(regionOf);
  const player = {
    name: 'player',
    ...sprite('player', 1, 0.75),
    animate: {
      loop: true,
      position: keyframes(12, [at(1, 0.75), at(-30, 0.75), at(1, 0.75)]),
      region: keyframes(0.15, steps),
    },
  };
  const creatures = [
    ...[
      [4.5, -5.6],
      [6.25, -4.6, -1],
      [7.4, -5.6],
      [3.4, -4.9, -1],
    ].map(([x, y, facing]) => sprite('sheep', x, y, facing)),
    ...[
      [-8, -2.5],
      [13.5, 0.6],
      [-3, 1.5],
    ].map(([x, y]) => sprite('farmer', x, y)),
    slime(-12, 6.5),
    slime(11, -5),
    player,
  ];
  const sails = { ...quad('sails', -5, -6.1, 48), animate: { loop: true, rotation: keyframes(8, [25, 385]) } };
  const files = ['terrain', 'props', 'sprites', 'sails', 'boat', 'cloud'];
  return {
    $schema: '../scene.schema.json',
    viewport: [1280, 720],
    background: '#3178b6',
    textures: Object.fromEntries(files.map((name) => [name, `../assets/${name}.png`])),
    tilesets: { terrain: { texture: 'terrain', tileSize: [TILE, TILE] }, props: { tiles: packProps().tiles } },
    camera: { zoom: 2, animate: { loop: true, position: keyframes(12, [at(0, -0.5), at(-31, -0.5), at(0, -0.5)]) } },
    goldens: [{}, { name: 'west', time: 12, size: [480, 270] }],
    objects: [
      { name: 'ground', tilemap: { tileset: 'terrain', cells: ground() } },
      { name: 'props', tilemap: { tileset: 'props', cellSize: [TILE, TILE], cells: props() } },
      { name: 'creatures', children: creatures },
      { name: 'machines', children: [sails, quad('boat', 14.5, 2.5, 32), quad('boat', 11, 8, [-32, 32])] },
      { name: 'clouds', children: [cloud(16.5, 5), cloud(-17, -9), cloud(-40, 2), cloud(5, -20)] },
    ],
  };
}
