// A head is dropped as soon as its centre leaves the frustum, which is too soon: none crosses the picture's edge by half.
// The renderer's own culling never changes a pixel, and --stats gives its counts.
import { defineGame } from 'ckrender';
import { cullingScene } from './heads.ts';

export default defineGame((context) =>
  cullingScene(context, (head, planes) => {
    head.visible = planes.every(([, , , distance]) => distance <= 0);
  }),
);
