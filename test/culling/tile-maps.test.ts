import { describe, expect, test } from 'vitest';
import { Camera2D, Scene, TileFlip, TileMap, Tileset, vector } from '../../src/index.ts';
import { defineShader } from '../../src/shader.ts';
import { paint, rgba } from '../image/pictures.ts';
import { checkAgainstReference, colorsOf, draw, expectSamePixels } from '../pipeline/drawing.ts';
import {
  addTexture,
  addTileset,
  deepScene,
  FILTERS,
  flatCamera,
  flatScene,
  randomMap,
  speckles,
} from '../pipeline/props.ts';
import { forSeeds } from '../reference/seeds.ts';
import { tilesAsSprites } from '../reference/triangles.ts';

/** Changes nothing, but keeps a map off the path that copies rows. */
const PLAIN = defineShader({ fragment: ({ color }) => color });

const anyPose = (dice) => ({
  position: dice.point([20, 20]),
  rotation: dice.between(0, 360),
  scale: dice.list(2, () => dice.pick([1, -1]) * dice.between(0.7, 2)),
});

/** Its texels fall on pixels one for one, give or take `shift`. */
function alignedScene(dice, shift = [0, 0]) {
  const scene = flatScene(dice, { background: dice.color(dice.pick([0, 1])) });
  scene.camera.transform.position = vector.add(
    dice.point([60, 60], 1),
    scene.camera.viewport.map((side, i) => (side % 2) / 2 + shift[i]),
  );
  return scene;
}

describe.for(FILTERS)('with the %s filter, a map', (filter) => {
  test('is like the reference under any camera and transform', () =>
    forSeeds(5, (dice) => {
      const scene = flatScene(dice, { camera: flatCamera(dice) });
      scene.add({
        tilemap: randomMap(dice, scene, { filter, side: 8 }),
        color: dice.pick(['white', dice.color(0.8)]),
        ...anyPose(dice),
      });
      return checkAgainstReference(scene, { levels: 3.5 });
    }));

  test("shows no seam and no neighbour's colour at any zoom, angle or place", () =>
    forSeeds(40, async (dice) => {
      const [side, alpha] = [dice.pick([5, 16]), dice.pick([128, 255])];
      const camera = new Camera2D({
        position: dice.point([99, 99], dice.pick([0.5, 0])),
        rotation: dice.pick([0, dice.between(0, 360)]),
        zoom: dice.pick([1, dice.magnitude(0.2, 300)]),
      });
      const scene = flatScene(dice, { camera, background: 'black', samples: dice.pick([1, 1, 4]) });
      const isMiddle = (texel) => Math.floor(texel / side) === 1;
      const atlas = paint(3 * side, 3 * side, (x, y) =>
        isMiddle(x) && isMiddle(y) ? rgba(0, 255, 0, alpha) : rgba(255, 0, 255),
      );
      const tileset = addTileset(scene, atlas, filter, { tileSize: [side, side] });
      const cells = new Uint32Array(200 * 200).map((_, i) => 5 + (i % 7 ? 0 : TileFlip.diagonal));
      scene.add({ tilemap: new TileMap({ tileset, columns: 200, origin: [-100, -100], cells }) });
      if (camera.zoom > 30) camera.transform.position = dice.point([0.1, 0.1]); // Where four chunks meet.
      expect(colorsOf(await draw(scene))).toEqual([`#00${alpha.toString(16)}00ff`]);
    }));

  test('that is unscaled looks the same by copied rows, by the general path and as sprites', () =>
    forSeeds(10, async (dice) => {
      const scene = alignedScene(dice, filter === 'nearest' ? dice.point([0.5, 0.5], 0.25) : undefined);
      const tileSize = dice.pick([
        [3, 3],
        [8, 8],
        [12, 5],
        [70, 70],
      ]);
      const layer = scene.add({ tilemap: randomMap(dice, scene, { filter, tileSize, side: 34 }) });
      const copied = await draw(scene);
      scene.resources.shaders.set('plain', PLAIN);
      layer.shader = 'plain';
      expectSamePixels(copied, await draw(scene), 'the general path');
      layer.remove();
      scene.add({ children: tilesAsSprites(scene, layer.tilemap) });
      expectSamePixels(copied, await draw(scene), 'sprites');
    }));

  test('looks the same ten million units from the origin, and that far into a huge map', () =>
    forSeeds(4, async (dice) => {
      const camera = new Camera2D({
        position: dice.point([20, 20], 1 / 8),
        rotation: dice.pick([0, 30]),
        zoom: dice.pick([1, 1.7]),
      });
      const scene = flatScene(dice, { camera });
      const patch = randomMap(dice, scene, { filter, tileSize: [8, 8] });
      const cells = dice.list(144, (i) => patch.get((i % 12) - 6, Math.floor(i / 12) - 6));
      const tilemap = new TileMap({ tileset: patch.tileset, columns: 2e6, rows: 2e6, origin: [-64, -64] });
      const cellsAway = 1_250_016;
      for (const middle of [0, cellsAway]) tilemap.setCells(middle - 6, middle - 6, 12, cells);
      const layer = scene.add({ tilemap });
      const near = await draw(scene);
      camera.transform.translate(8 * cellsAway, -8 * cellsAway);
      expectSamePixels(await draw(scene), near, 'far into the map');
      layer.transform.translate(8 * cellsAway, -8 * cellsAway);
      expectSamePixels(await draw(scene), near, 'a moved map');
    }));
});

test('culling loses no cell, with the camera on the map, at its edge or off it', () =>
  forSeeds(60, async (dice) => {
    const camera = new Camera2D({
      position: dice.point([400, 400], dice.pick([1, 0])),
      rotation: dice.pick([0, dice.between(0, 360)]),
      zoom: dice.pick([1, dice.magnitude(0.2, 5)]),
    });
    const scene = flatScene(dice, { camera });
    scene.add({
      tilemap: randomMap(dice, scene, { side: 70 }),
      ...dice.pick([{}, anyPose(dice), { parallax: [0.3, 1.2] }]),
    });
    const culled = await draw(scene);
    expectSamePixels(culled, await draw(scene, { culling: false }));
    expect(culled.stats.tilesDrawn + culled.stats.tilesCulled).toBe(70 * 70);
  }));

test('a map in 3D is like the reference, from either side', () =>
  forSeeds(4, (dice) => {
    const scene = deepScene(dice);
    scene.add({ tilemap: randomMap(dice, scene, { side: 8 }), rotation: dice.turn(), scale: 0.3 });
    return checkAgainstReference(scene, { levels: 3.5 });
  }));

test('tiles that overhang their cells overlap in order, and show from cells out of view', () =>
  forSeeds(8, (dice) => {
    const scene = flatScene(dice, { camera: flatCamera(dice) });
    const texture = scene.resources.textures.get(addTexture(scene, speckles(dice, [8, 4], [0, 255, 255])));
    const tiles = [0, 4].map((x) => ({
      texture,
      region: [x, 0, 4, 4],
      size: [dice.whole(5, 60), dice.whole(5, 60)],
      offset: dice.point([30, 30], 1),
    }));
    scene.resources.tilesets.set('trees', new Tileset(tiles));
    const cells = dice.list(14 * 14, () => dice.pick([0, 0, 0, 1, 2]));
    scene.add({ tilemap: new TileMap({ tileset: 'trees', columns: 14, origin: [-7, -7], cellSize: [16, 16], cells }) });
    return checkAgainstReference(scene);
  }));

test('an edited cell shows in the next frame', () =>
  forSeeds(4, async (dice) => {
    const scene = alignedScene(dice);
    const tilemap = randomMap(dice, scene, { tileSize: [8, 8], side: 40 });
    const layer = scene.add({ tilemap });
    for (let edit = 0; edit < 4; edit++) {
      layer.visible = true;
      await draw(scene);
      for (let i = 0; i < 150; i++)
        tilemap.set(...dice.point([16, 10], 1), dice.pick([0, dice.whole(1, 6), 2 + TileFlip.vertical]));
      const edited = await draw(scene);
      layer.visible = false;
      const sprites = scene.add({ children: tilesAsSprites(scene, tilemap) });
      expectSamePixels(edited, await draw(scene), `edit ${edit}`);
      sprites.remove();
    }
  }));

describe('a map of one-colour tiles', () => {
  function paletteScene({ animation, ...map }) {
    const scene = new Scene({ viewport: [100, 70], background: 'black' });
    const texture = scene.resources.textures.get(
      addTexture(
        scene,
        paint(32, 16, (x) => (x < 16 ? rgba(255, 0, 0) : rgba(0, 0, 255))),
      ),
    );
    scene.resources.tilesets.set(
      'paint',
      new Tileset([
        { texture, region: [0, 0, 16, 16], animation },
        { texture, region: [16, 0, 16, 16] },
      ]),
    );
    scene.add({ tilemap: new TileMap({ tileset: 'paint', ...map }) });
    return scene;
  }

  test.for([100, 1_000_000])('touches only the cells in view, of %d a side', async (side) => {
    const scene = paletteScene({ columns: side, rows: side, origin: [-side / 2, -side / 2] });
    scene.root.children[0].tilemap.setCells(-10, -10, 20, Array(400).fill(1));
    scene.camera.transform.position = [-16, 16];
    const frame = await draw(scene);
    expect(colorsOf(frame)).toEqual(['#ff0000ff']);
    // Dividing the viewport by the tile and adding 1 would give 7 × 5.
    expect(frame.stats).toMatchObject({ tilesDrawn: 8 * 6, tilesCulled: side * side - 8 * 6 });
    scene.camera.transform.position = [side * 16, 0];
    expect((await draw(scene)).stats).toMatchObject({ tilesDrawn: 0, drawCalls: 0 });
  });

  test('plays its animated tiles', async () => {
    const animation = [1, 2].map((tile) => ({ tile, milliseconds: 100 }));
    const scene = paletteScene({ animation, columns: 10, origin: [-5, -5], cells: Array(100).fill(1) });
    const colors = [];
    for (const time of [0, 0.15, 0.25]) colors.push(...colorsOf(await draw(scene, { time })));
    expect(colors).toEqual(['#ff0000ff', '#0000ffff', '#ff0000ff']);
  });
});
