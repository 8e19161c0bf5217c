import { loadObj, loadObjScene } from '../../src/formats/obj/index.ts';
import { createAssets } from '../../src/load/assets.ts';

const bytesOf = (content) => (typeof content === 'string' ? new TextEncoder().encode(content) : content);

function source(obj, others) {
  const warnings = [];
  const files = Object.fromEntries(Object.entries(others).map(([path, content]) => [path, bytesOf(content)]));
  const assets = createAssets({ files, onWarning: (warning) => warnings.push(warning.message) });
  return { file: { path: 'model.obj', bytes: bytesOf(obj) }, assets, warnings };
}

/** Loads `obj` as model.obj, with `others` beside it. `geometry` and `material` are those of the first part. */
export async function load(obj, others = {}) {
  const { file, assets, warnings } = source(obj, others);
  const { parts } = await loadObj(file, assets);
  return { parts, warnings, ...parts[0] };
}

export function loadAsScene(obj, options, others = {}) {
  const { file, assets } = source(obj, others);
  return loadObjScene(file, assets, options);
}

/** One attribute of each corner, in drawing order. */
export function corners(geometry, attribute = 'positions') {
  const size = geometry[attribute].length / geometry.vertexCount;
  return [...geometry.indices].map((vertex) =>
    [...geometry[attribute].subarray(size * vertex, size * (vertex + 1))].map((value) => value + 0),
  );
}

export const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
