// Small maps, held in memory, and a way to read their pictures as text.
import { PNG } from 'pngjs';
import { afterAll } from 'vitest';
import { ChunkStream } from '../../src/engine/streaming.ts';
import { loadTiledMap, loadTiledScene } from '../../src/formats/tiled/index.ts';
import { createAssets } from '../../src/load/assets.ts';
import { createRenderer } from '../../src/renderer/renderer.ts';

/** Each letter stands for an opaque colour of its own, and a full stop for transparency. */
export const colorOf = (letter) => (letter === '.' ? [0, 0, 0, 0] : [letter.charCodeAt(0), 7, 9, 255]);

export function png(width, height, rgba) {
  return PNG.sync.write(Object.assign(new PNG({ width, height }), { data: Buffer.from(rgba) }));
}

export const picture = (...rows) => png(rows[0].length, rows.length, [...rows.join('')].flatMap(colorOf));

export const attributes = (values) =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}="${value}"`)
    .join(' ');

/** Three tiles of 2×2: abcd, efgh and ijkl. */
export const SHEET = picture('abefij', 'cdghkl');

export const tileset = (values = {}, inside = '', image = { source: 'sheet.png' }) =>
  `<tileset ${attributes({ firstgid: 1, name: 'letters', tilewidth: 2, tileheight: 2, ...values })}><image ${attributes(image)}/>${inside}</tileset>`;

export const layer = (cells, values = {}) =>
  `<layer ${attributes({ name: 'Ground', ...values })}><data encoding="csv">${cells}</data></layer>`;

export const objects = (list, values = {}) =>
  `<objectgroup ${attributes({ name: 'Things', ...values })}>${list.map((one) => `<object ${attributes(one)}/>`).join('')}</objectgroup>`;

/** The map is on line 2, and each part on a line of its own after it. */
export const tmx = (values, ...parts) =>
  [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<map ${attributes({ orientation: 'orthogonal', width: 1, height: 1, tilewidth: 2, tileheight: 2, ...values })}>`,
    ...parts,
    '</map>',
  ].join('\n');

const toBytes = (content) =>
  content instanceof Uint8Array
    ? content
    : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content, null, 1));

function open(load, source, { files = {}, warnings = [], ...options } = {}) {
  const all = Object.entries({ 'sheet.png': SHEET, ...files }).map(([path, content]) => [path, toBytes(content)]);
  const assets = createAssets({ files: Object.fromEntries(all), onWarning: ({ message }) => warnings.push(message) });
  return load({ path: 'level.tmx', bytes: toBytes(source) }, assets, options, ChunkStream);
}

export const sceneOf = (source, options?) => open(loadTiledScene, source, options);
export const modelOf = (source, options?) => open(loadTiledMap, source, options);

const renderer = await createRenderer({ threads: 1 });
afterAll(() => renderer.dispose());

export const render = (scene, options = {}) => renderer.render(scene, options);

export const rgbaOf = ({ pixels }, index = 0) => [...new Uint8Array(pixels.buffer, pixels.byteOffset + 4 * index, 4)];

/** A frame's rows, in the letters of `colorOf`. */
export function rowsOf({ width, height, pixels }) {
  const letterOf = (pixel) =>
    pixel >>> 24 === 0 ? '.' : pixel >>> 8 === 0xff0907 ? String.fromCharCode(pixel & 255) : '?';
  const letters = [...pixels].map(letterOf).join('');
  return Array.from({ length: height }, (_, row) => letters.slice(row * width, (row + 1) * width));
}

export const draw = async (source, { time, ...options } = {}) =>
  rowsOf(await render(await sceneOf(source, options), { time }));
