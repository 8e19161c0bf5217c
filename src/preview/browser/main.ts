import type { Button } from '../../engine/input.ts';
import type { RenderMode } from '../../scene/scene.ts';
import type { Controls, FrameReport, ViewChange } from '../protocol.ts';
import type { trackKeyboard } from './keyboard.ts';
import type { showReport } from './panel.ts';
import type { trackPointer } from './pointer.ts';

interface Parts {
  readonly buttons: readonly Button[];
  readonly trackKeyboard: typeof trackKeyboard;
  readonly trackPointer: typeof trackPointer;
  readonly showReport: typeof showReport;
}

/** Runs the clock, asks for frames and shows them. */
export function runPage({ buttons, trackKeyboard, trackPointer, showReport }: Parts): void {
  const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
  const canvas = element<HTMLCanvasElement>('picture');
  const slider = element<HTMLInputElement>('slider');
  const context = canvas.getContext('2d')!;
  const modeButtons = [...document.querySelectorAll<HTMLButtonElement>('[data-mode]')];
  /** Milliseconds between updates of the panel while playing: slow enough to read. */
  const panelPeriod = 500;
  /** Seconds that the clock may move in a frame, so a slow scene plays slowly and does not skip ever more. */
  const longestFrame = 0.1;

  const viewer = { view: undefined as ViewChange | undefined, is3D: false };
  let name = 'scene';
  let mode: RenderMode = 'normal';
  let time = 0;
  let playing = true;
  let failed = false;
  let stale = true;
  let inFlight = 0;
  let controls: Controls[] = [];
  let keysWhilePaused: Omit<Controls, 'time'> | undefined;
  let lastTick = 0;
  let shown = Promise.resolve();
  let panel = { since: 0, frames: 0 };

  const redraw = (): void => void (stale = true);

  async function call(path: string, body?: object): Promise<Response> {
    const response = await fetch(path, body && { method: 'POST', body: JSON.stringify(body) }).catch(() => {
      throw new Error('The preview has stopped. Start it again to go on.');
    });
    if (response.ok) return response;
    throw new Error(await response.text());
  }

  function showError(error?: Error): void {
    failed = error !== undefined;
    element('error').textContent = error?.message ?? '';
  }

  function present(bytes: ArrayBuffer, at: number): void {
    const headerLength = new DataView(bytes).getUint32(0, true);
    const report: FrameReport = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, headerLength)));
    const { width, height } = report;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.putImageData(new ImageData(new Uint8ClampedArray(bytes, 4 + headerLength), width, height), 0, 0);
    viewer.is3D = report.is3D;
    if (failed) showError();

    const now = performance.now();
    panel.frames++;
    if (playing && panel.since > 0 && now - panel.since < panelPeriod) return;
    showReport(report, playing && panel.since > 0 ? (1000 * panel.frames) / (now - panel.since) : undefined);
    panel = { since: now, frames: 0 };
    element<HTMLButtonElement>('save-input').disabled = report.inputEnd === undefined;
    element<HTMLButtonElement>('depth').disabled = !report.is3D;
    element('drag').textContent = report.is3D ? 'orbit; with the right button, pan' : 'pan';
    slider.max = String(Math.max(Number(slider.max), 10 * Math.ceil(Math.max(at + 1, report.inputEnd ?? 0) / 10)));
    slider.value = String(time);
    element('time').textContent = `${at.toFixed(2)} s`;
  }

  /** The next frame is asked for once the server has answered, and is drawn while this one's pixels arrive. */
  function requestFrame(): void {
    const request = { time, mode, view: viewer.view, controls };
    [controls, stale] = [[], false];
    inFlight++;
    const answer = call('/frame', request).finally(() => inFlight--);
    const bytes = answer.then((response) => response.arrayBuffer());
    bytes.catch(() => {}); // It is reported in its turn.
    shown = shown.then(async () => present(await bytes, request.time)).catch(showError);
  }

  function tick(now: number): void {
    requestAnimationFrame(tick);
    if (inFlight > 0) return;
    const elapsed = Math.min((now - lastTick) / 1000, longestFrame);
    lastTick = now;
    const running = playing && !failed;
    // A display's jitter would now and then show a step twice and skip the next.
    if (running) time += Math.abs(elapsed - 1 / 60) < 0.002 ? 1 / 60 : elapsed;
    if (running || stale) requestFrame();
  }

  function setPlaying(on: boolean): void {
    playing = on;
    panel = { since: 0, frames: 0 };
    element('play').textContent = on ? 'Pause' : 'Play';
    if (on && keysWhilePaused) controls.push({ time, ...keysWhilePaused });
    keysWhilePaused = undefined;
    redraw();
  }

  function seek(to: number): void {
    [time, controls] = [to, []];
    redraw();
  }

  async function save(fileName: string, path: string, body?: object): Promise<void> {
    const href = URL.createObjectURL(await (await call(path, body)).blob());
    Object.assign(document.createElement('a'), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  for (const button of modeButtons) {
    button.onclick = () => {
      mode = button.dataset.mode as RenderMode;
      for (const other of modeButtons) other.ariaPressed = String(other === button);
      redraw();
    };
  }
  element('play').onclick = () => setPlaying(!playing);
  element('restart').onclick = () => seek(0);
  element('save-frame').onclick = () =>
    save(`${name}-${time.toFixed(3)}s.png`, '/png', { time, mode, view: viewer.view }).catch(showError);
  element('save-input').onclick = () => save(`${name}.input.json`, '/input').catch(showError);
  slider.oninput = () => {
    setPlaying(false);
    seek(slider.valueAsNumber);
  };
  // After a click, the keys go back to the game.
  addEventListener('pointerup', () => (document.activeElement as HTMLElement | null)?.blur());
  addEventListener('keydown', (event) => {
    const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
    if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    button.click();
  });
  trackKeyboard(buttons, (keys) => (playing ? controls.push({ time, ...keys }) : (keysWhilePaused = keys)));
  trackPointer(canvas, viewer, redraw);

  new EventSource('/changes').onmessage = ({ data }) => {
    const file: string = JSON.parse(data);
    document.title = element('name').textContent = file;
    name = file.replace(/(\.scene)?\.\w+$/, '');
    redraw();
  };
  requestAnimationFrame(tick);
}
