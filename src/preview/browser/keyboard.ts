import type { Button } from '../../engine/input.ts';
import type { Controls } from '../protocol.ts';

/** Reports the state of the game's keys at each change. Keys count by their place, so any layout plays alike. */
export function trackKeyboard(buttons: readonly Button[], onChange: (keys: Omit<Controls, 'time'>) => void): void {
  const axisKeys = {
    x: { less: ['arrowleft', 'a'], more: ['arrowright', 'd'] },
    y: { less: ['arrowdown', 's'], more: ['arrowup', 'w'] },
    z: { less: ['pagedown', 'f'], more: ['pageup', 'r'] },
    w: { less: ['end', 'q'], more: ['home', 'e'] },
  };
  const gameKeys = new Set([...buttons, ...Object.values(axisKeys).flatMap(({ less, more }) => [...less, ...more])]);
  const down = new Set<string>();

  const nameOf = ({ code }: KeyboardEvent): string =>
    code.replace(/^(Key|Digit)|(?<=^Shift)(Left|Right)$/, '').toLowerCase();
  const isDown = (names: string[]): number => Number(names.some((name) => down.has(name)));
  const axis = ({ less, more }: (typeof axisKeys)['x']) => (isDown(more) - isDown(less)) as -1 | 0 | 1;

  function report(): void {
    const { x, y, z, w } = axisKeys;
    onChange({ x: axis(x), y: axis(y), z: axis(z), w: axis(w), buttons: buttons.filter((name) => down.has(name)) });
  }

  addEventListener('keydown', (event) => {
    const name = nameOf(event);
    // A focused button or slider keeps its own keys, and the browser its shortcuts.
    if (!gameKeys.has(name) || event.target !== document.body || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (down.has(name)) return;
    down.add(name);
    report();
  });
  addEventListener('keyup', (event) => down.delete(nameOf(event)) && report());
  addEventListener('blur', () => {
    if (down.size === 0) return;
    down.clear();
    report();
  });
}
