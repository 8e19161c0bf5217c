export const REPORT_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f3f4f6, #14161a);
  --card: light-dark(#fff, #1e2127);
  --line: light-dark(#d5d9e0, #363b45);
  --quiet: light-dark(#5b6472, #9aa3b2);
  --checks: repeating-conic-gradient(#bbb 0 25%, #eee 0 50%) 0 0 / 16px 16px;
  font: 15px/1.45 system-ui, sans-serif;
}
body { margin: 0; background: var(--page); }
header {
  position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center;
  padding: 12px 24px; background: var(--card); border-bottom: 1px solid var(--line);
}
h1 { margin: 0 auto 0 0; font-size: 18px; }
header > input, select { font: inherit; padding: 4px 8px; border: 1px solid var(--line); border-radius: 6px; }
fieldset { display: flex; gap: 12px; margin: 0; padding: 0; border: 0; }
main { padding: 8px 24px 24px; }
section { margin-top: 8px; padding: 10px 16px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
h2 { margin: 0; font-size: 15px; overflow-wrap: anywhere; }
p { margin: 4px 0 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.status { margin-right: 4px; padding: 2px 8px; border-radius: 4px; font-size: 12px; color: #fff; background: #5b6472; }
[data-status=passed] .status { background: #1a7f37; }
:is([data-status=added], [data-status=updated]) .status { background: #0b63ce; }
:is([data-status=changed], [data-status=missing], [data-status=error]) .status { background: #c9252d; }

.viewer { margin-top: 10px; outline: 0; --divide: 50%; }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(max(30%, 240px), 1fr)); gap: 12px; }
figure { position: relative; margin: 0; }
figcaption, output { display: block; color: var(--quiet); font: 13px/24px ui-monospace, monospace; }
img, canvas { display: block; background: var(--checks); image-rendering: pixelated; }
img { width: 100%; cursor: crosshair; }
.compared img { width: calc(100% * var(--own-width, var(--width)) / var(--width)); }
.outline {
  --pixel: calc(100% / var(--width)); position: absolute; top: 24px; pointer-events: none;
  margin: calc(var(--y) * var(--pixel)) 0 0 calc(var(--x) * var(--pixel));
  width: calc(var(--columns) * var(--pixel)); aspect-ratio: var(--columns) / var(--rows);
  outline: 1px dashed #ff003c; outline-offset: 5px;
}
.viewer > input { display: none; }

.zoom { display: flex; flex-wrap: wrap; gap: 12px; margin-top: 12px; }
.lens { position: relative; width: 200px; }
canvas { width: 150px; height: 150px; }
.lens::after {
  content: ''; position: absolute; left: 70px; top: 70px; width: 10px; height: 10px;
  box-shadow: 0 0 0 1px #fff, 0 0 0 2px #000;
}
.viewer:focus-visible canvas { outline: 2px solid Highlight; }

:is([data-view=slider], [data-view=diff]) .compared > :is(.pictures, input) {
  display: grid; grid-template-columns: 100%; width: min(100%, 60vh * var(--width) / var(--height)); margin-inline: 0;
}
[data-view=diff] .compared > input, [data-view=diff] .compared figure:not(.diff), [data-view=slider] figure.diff {
  display: none !important;
}
[data-view=slider] .compared figure { grid-area: 1 / 1; }
[data-view=slider] .compared figure.expected { clip-path: inset(0 calc(100% - var(--divide)) 0 0); }
[data-view=slider] .compared figure.actual { clip-path: inset(0 0 0 var(--divide)); text-align: right; }
[data-view=slider] .compared .pictures { position: relative; }
[data-view=slider] .compared .pictures::after {
  content: ''; position: absolute; inset: 24px auto 0 var(--divide); border-left: 1px solid #ff003c; pointer-events: none;
}
`;
