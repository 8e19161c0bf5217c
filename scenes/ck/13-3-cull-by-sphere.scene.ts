// A head is red where its bounding sphere straddles a plane of the frustum.
import { defineGame } from 'ckrender';
import { cullingScene } from './heads.ts';

/** Of the sphere around a unit cube. */
const RADIUS = Math.sqrt(3) / 2;

export default defineGame((context) =>
  cullingScene(context, (head, planes) => {
    head.color = planes.some(([, , , distance]) => distance + RADIUS > 0) ? 'tomato' : 'white';
  }),
);
