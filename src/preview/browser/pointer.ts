import type { ViewChange } from '../protocol.ts';

interface Viewer {
  view: ViewChange | undefined;
  readonly is3D: boolean;
}

/** Dragging pans, or in 3D orbits. The wheel zooms about the pointer, and a double click undoes it all. */
export function trackPointer(canvas: HTMLCanvasElement, viewer: Viewer, onChange: () => void): void {
  const degreesPerPixel = 0.4;
  let last: number[] | undefined;

  /** In the picture's pixels from its centre, with +y up. */
  function placeOf({ clientX, clientY }: MouseEvent): number[] {
    const box = canvas.getBoundingClientRect();
    const scale = canvas.width / box.width;
    return [(clientX - box.left - box.width / 2) * scale, (box.top + box.height / 2 - clientY) * scale];
  }

  function change(edit: (view: ViewChange) => void): void {
    edit((viewer.view ??= { pan: [0, 0], zoom: 1, yaw: 0, pitch: 0 }));
    onChange();
  }

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = placeOf(event);
  });
  canvas.addEventListener('lostpointercapture', () => (last = undefined));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointermove', (event) => {
    if (!last) return;
    const [dx, dy] = placeOf(event).map((value, i) => value - last![i]);
    last = placeOf(event);
    change((view) => {
      if (viewer.is3D && event.buttons === 1) {
        view.yaw -= dx * degreesPerPixel;
        view.pitch += dy * degreesPerPixel;
      } else view.pan = [view.pan[0] - dx / view.zoom, view.pan[1] - dy / view.zoom];
    });
  });
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const [x, y] = placeOf(event);
    const steps = Math.min(Math.abs(event.deltaY), 200) / 500;
    change((view) => {
      const zoom = Math.min(
        Math.max(event.deltaY < 0 ? view.zoom * (1 + steps) : view.zoom / (1 + steps), 1 / 64),
        256,
      );
      const closer = 1 / view.zoom - 1 / zoom;
      view.pan = [view.pan[0] + x * closer, view.pan[1] + y * closer];
      view.zoom = zoom;
    });
  });
  canvas.addEventListener('dblclick', () => {
    viewer.view = undefined;
    onChange();
  });
}
