// Draws the pictures and models in assets/, and the two scenes that are mostly numbers: node assets/source/draw.ts
import { writeFileSync } from 'node:fs';
import { Canvas } from './canvas.ts';
import { head, walkingFigure } from './figure.ts';
import { ball, knot } from './models.ts';
import { sceneText } from './scene-text.ts';
import { BOAT, CLOUD, PLAYER, SAILS, SLIME, SPRITES } from './sprites.ts';
import { CHECKER, CRATE, FIGURE, GLOW, SHINGLES } from './surfaces.ts';
import { drawTerrain } from './terrain.ts';
import { packProps, world } from './world.ts';

const pictures = {
  terrain: drawTerrain(),
  props: packProps().sheet,
  sprites: Canvas.sheet([Object.values(SPRITES)]),
  player: PLAYER,
  slime: SLIME,
  boat: BOAT,
  sails: SAILS,
  cloud: CLOUD,
  figure: FIGURE,
  crate: CRATE,
  checker: CHECKER,
  shingles: SHINGLES,
  glow: GLOW,
};

const save = (path: string, data: string | Buffer): void => writeFileSync(new URL(`../${path}`, import.meta.url), data);
for (const [name, picture] of Object.entries(pictures)) save(`${name}.png`, picture.toPng());
save('knot.obj', knot());
save('ball.obj', ball());
save('head.obj', head());
save('../scenes/world.scene.json', sceneText('An island of 128×96 cells in two layers.', world()));
save('../scenes/ck/17-3-walking-figure.scene.json', sceneText('Six boxes skinned to eight bones.', walkingFigure()));
