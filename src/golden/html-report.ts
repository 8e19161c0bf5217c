import { readFile } from 'node:fs/promises';
import type { Region } from '../math/bounds.ts';
import { PICTURE_ROLES } from './check-golden.ts';
import { escapeMarkup } from './markup.ts';
import { runReportPage } from './report-script.ts';
import { REPORT_STYLE } from './report-style.ts';
import { explain, fails, summarize, titleOf, type GoldenResult, type GoldenRun } from './results.ts';

const VIEWS = { side: 'Side by side', slider: 'Slider', diff: 'Diff' };
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

function head(run: GoldenRun): string {
  const statuses = Object.entries(run.counts).filter(([, count]) => count > 0);
  const views = Object.entries(VIEWS).map(
    ([view, label], i) =>
      `<label><input type="radio" name="view" value="${view}"${i ? '' : ' checked'}>${label}</label>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Goldens: ${summarize(run)}</title>
<style>${REPORT_STYLE}</style>
<header>
<h1>${summarize(run)}</h1>
<input type="search" aria-label="Filter" placeholder="Filter by scene or object">
<select aria-label="Status"><option value="">All</option>${statuses.map(([status]) => `<option>${status}</option>`).join('')}</select>
<fieldset aria-label="View">${views.join('')}</fieldset>
</header>
<main>
`;
}

function section(status: string, title: string, lines: readonly string[], body = ''): string {
  const text = lines.map((line) => `<p>${escapeMarkup(line)}</p>`).join('');
  const heading = `<h2><span class="status">${status}</span> ${escapeMarkup(title)}</h2>`;
  return `<section data-status="${status}">${heading}${text}${body}</section>\n`;
}

/** Around the changed pixels, which could vanish in a picture that is scaled down. */
function outline(bounds: Region | undefined): string {
  if (!bounds) return '';
  const [x, y, columns, rows] = bounds;
  return `<div class="outline" style="--x:${x};--y:${y};--columns:${columns};--rows:${rows}"></div>`;
}

async function viewer({ pictures = {}, comparison }: GoldenResult): Promise<string> {
  let figures = '';
  for (const role of PICTURE_ROLES) {
    if (!pictures[role]) continue;
    const source = `data:image/png;base64,${await readFile(pictures[role], 'base64')}`;
    const content = `<img alt="${role}" src="${source}">${role === 'diff' ? outline(comparison?.bounds) : ''}`;
    figures += `<figure class="${role}"><figcaption>${role}</figcaption>${content}</figure>`;
  }
  if (!figures) return '';
  if (!comparison) return `<div class="viewer"><div class="pictures">${figures}</div></div>`;
  const [width, height] = [0, 1].map((axis) => Math.max(comparison.expectedSize[axis], comparison.actualSize[axis]));
  const slider = '<input type="range" aria-label="Divide between expected and actual" step="any">';
  const attributes = `style="--width:${width};--height:${height}" data-focus="${comparison.largestAt ?? [0, 0]}"`;
  return `<div class="viewer compared" ${attributes}><div class="pictures">${figures}</div>${slider}</div>`;
}

/** One page that holds its pictures, so it shows the old ones after an update too. Failures come first. */
export async function* htmlReport(run: GoldenRun): AsyncIterable<Uint8Array> {
  const rank = (result: GoldenResult): number => (fails(result) ? 0 : result.status === 'passed' ? 2 : 1);
  yield Buffer.from(head(run));
  for (const result of run.results.toSorted((a, b) => rank(a) - rank(b))) {
    const lines = result.status === 'passed' ? [] : explain(result);
    yield Buffer.from(section(result.status, titleOf(result), lines, await viewer(result)));
  }
  const orphans = run.orphans.map((orphan) => section(run.pruned ? 'pruned' : 'orphan', orphan, []));
  yield Buffer.from(`${orphans.join('')}</main>\n<script>(${runReportPage})()</script>\n</html>\n`);
}
