// A box fits closer than a sphere, so a head is red only where it really crosses a plane of the frustum.
import { defineGame, type Vec4 } from 'ckrender';
import { cullingScene } from './heads.ts';

/** How far outside the plane a unit cube's outermost corner is. */
const overhang = ([x, y, z, distance]: Vec4): number => distance + (Math.abs(x) + Math.abs(y) + Math.abs(z)) / 2;

export default defineGame((context) =>
  cullingScene(context, (head, planes) => {
    head.color = planes.some((plane) => overhang(plane) > 0) ? 'tomato' : 'white';
  }),
);
