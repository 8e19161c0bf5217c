import type { FrameReport } from '../protocol.ts';

/** Fills the side panel. All of it goes in as text. */
export function showReport({ width, height, stats, status, warnings }: FrameReport, framesPerSecond?: number): void {
  const count = (value: number): string => value.toLocaleString('en');
  const milliseconds = Object.entries(stats.milliseconds).map(([stage, time]) => [stage, `${time.toFixed(2)} ms`]);

  function fill(id: string, rows: (string | number | boolean)[][]): void {
    const list = document.getElementById(id)!;
    const cells = rows.flatMap(([name, value]) => [
      Object.assign(document.createElement('dt'), { textContent: name }),
      Object.assign(document.createElement('dd'), {
        textContent: typeof value === 'number' ? String(Number(value.toFixed(3))) : String(value),
      }),
    ]);
    list.replaceChildren(...cells);
    list.parentElement!.hidden = rows.length === 0;
  }

  fill('status', Object.entries(status));
  fill('stats', [
    ['frames a second', framesPerSecond?.toFixed(0) ?? '–'],
    ['size', `${width} × ${height}`],
    ['objects drawn', count(stats.objectsDrawn)],
    ['objects culled', count(stats.objectsCulled)],
    ['tiles drawn', count(stats.tilesDrawn)],
    ['tiles culled', count(stats.tilesCulled)],
    ['draw calls', count(stats.drawCalls)],
    ['triangles', count(stats.triangles)],
    ['threads', stats.threads],
  ]);
  fill('stages', milliseconds);
  document.getElementById('warnings')!.textContent = warnings.join('\n\n');
}
