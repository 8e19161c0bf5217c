// The page's script is the source of the functions in browser/, so they may import nothing but types.
import { BUTTONS } from '../engine/input.ts';
import { trackKeyboard } from './browser/keyboard.ts';
import { runPage } from './browser/main.ts';
import { showReport } from './browser/panel.ts';
import { trackPointer } from './browser/pointer.ts';

const SCRIPT = `(${runPage})({
  buttons: ${JSON.stringify(BUTTONS)},
  trackKeyboard: ${trackKeyboard},
  trackPointer: ${trackPointer},
  showReport: ${showReport},
});`;

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>ckrender</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/page.css">
<script type="module" src="/page.js"></script>
<header>
  <h1 id="name">ckrender</h1>
  <div role="group" aria-label="Mode">
    <button data-mode="normal" aria-keyshortcuts="F1" aria-pressed="true">Normal</button>
    <button data-mode="wireframe" aria-keyshortcuts="F2" aria-pressed="false">Wireframe</button>
    <button id="depth" data-mode="depth" aria-keyshortcuts="F3" aria-pressed="false">Depth</button>
  </div>
  <button id="save-frame">Save frame</button>
  <button id="save-input" disabled>Save input</button>
</header>
<main>
  <canvas id="picture" width="800" height="600" role="img" aria-label="The rendered frame"></canvas>
  <pre id="error" role="alert"></pre>
</main>
<aside>
  <section hidden><h2>Game</h2><dl id="status"></dl></section>
  <section hidden><h2>Frame</h2><dl id="stats"></dl></section>
  <section hidden><h2>Stages</h2><dl id="stages"></dl></section>
  <section>
    <h2>Controls</h2>
    <dl>
      <dt>x, y</dt><dd>arrows, W A S D</dd>
      <dt>z</dt><dd>PgUp, PgDn, R F</dd>
      <dt>w</dt><dd>Home, End, E Q</dd>
      <dt>drag</dt><dd id="drag">pan</dd>
      <dt>wheel</dt><dd>zoom</dd>
      <dt>double click</dt><dd>reset the view</dd>
    </dl>
  </section>
  <pre id="warnings"></pre>
</aside>
<footer>
  <button id="play" aria-keyshortcuts="F4">Pause</button>
  <button id="restart">Restart</button>
  <input id="slider" type="range" min="0" max="10" step="any" value="0" aria-label="Time">
  <span id="time">0.00 s</span>
</footer>
</html>`;

const CSS = `
:root { color-scheme: dark; font: 13px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
body {
  display: grid; grid-template: "header header" auto "main aside" minmax(0, 1fr) "footer footer" auto / minmax(0, 1fr) 250px;
  height: 100dvh; margin: 0; background: #14161b; color: #dfe3ea;
}
header, footer, aside { padding: 8px 14px; background: #1e2129; }
header, footer { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
header { grid-area: header; }
footer { grid-area: footer; }
aside { grid-area: aside; overflow-y: auto; contain: strict; }
main { grid-area: main; position: relative; display: flex; align-items: center; justify-content: center; margin: 10px; }
canvas {
  max-width: 100%; max-height: 100%; cursor: grab; touch-action: none;
  background: repeating-conic-gradient(#30333b 0 25%, #24272e 0 50%) 0 0 / 20px 20px;
}
h1 { margin: 0 auto 0 0; font-size: 15px; overflow-wrap: anywhere; }
h2 { margin: 8px 0 2px; color: #7fb4ff; font-size: 11px; letter-spacing: 0.08em; text-transform: uppercase; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 0 10px; margin: 0; }
dt { color: #a0a8b6; }
dd { margin: 0; text-align: right; overflow-wrap: anywhere; }
button { padding: 4px 10px; border: 1px solid #3a404d; border-radius: 5px; background: #2a2e39; color: inherit; font: inherit; }
button:enabled:hover { border-color: #7fb4ff; cursor: pointer; }
button:disabled { opacity: 0.45; }
button[aria-pressed="true"] { background: #2b5ea7; }
button[aria-keyshortcuts]::after { content: attr(aria-keyshortcuts) / ""; margin-left: 6px; font-size: 11px; opacity: 0.7; }
#play { width: 76px; }
#slider { flex: 1; accent-color: #7fb4ff; }
#time { width: 64px; text-align: right; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; }
pre:empty { display: none; }
#warnings { color: #ffd479; }
#error { position: absolute; inset: auto 0 0; margin: 0; padding: 14px; border-left: 4px solid #ff6b6b; background: #34161af2; }
`;

export const PAGE_FILES = [
  { path: '/', type: 'text/html', text: HTML },
  { path: '/page.js', type: 'text/javascript', text: SCRIPT },
  { path: '/page.css', type: 'text/css', text: CSS },
] as const;
