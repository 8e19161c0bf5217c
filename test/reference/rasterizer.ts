// A slow float64 rasterizer that shares no method with the pipeline. It solves for each sample's place in each
// triangle in homogeneous coordinates, so it cuts no polygon, and sorts each sample's fragments, so it has no
// depth buffer.
import { vector } from '../../src/math/vector.ts';
import { blend } from './blending.ts';
import { lightAt } from './lighting.ts';
import { createSampler, premultiply } from './sampling.ts';
import { trianglesOf, weightedSum } from './triangles.ts';

const { cross, dot, normalize, scale, subtract } = vector;

/** Adds the three edge functions, each positive inside, and which way the triangle faces. */
function withEdges(triangle) {
  const [a, b, c] = triangle.corners.map(({ screen }) => screen);
  const edges = [cross(b, c), cross(c, a), cross(a, b)];
  const winding = Math.sign(dot(a, edges[0]));
  return { ...triangle, edges: edges.map((edge) => scale(edge, winding)), front: winding < 0 !== triangle.mirrored };
}

const edgeValue = (edge, x, y) => edge[0] * x + edge[1] * y + edge[2];

/** A sample on an edge belongs to the triangle if that is a left edge, or a level top one. */
function covers({ edges }, x, y) {
  for (const edge of edges) if ((edgeValue(edge, x, y) || edge[0] || edge[1]) <= 0) return false;
  return true;
}

/** Perspective-correct weights for the corners. */
function weightsAt({ edges }, x, y) {
  const values = edges.map((edge) => edgeValue(edge, x, y));
  return scale(values, 1 / (values[0] + values[1] + values[2]));
}

const valueAt = ({ corners }, name, weights) =>
  weightedSum(
    corners.map((corner) => corner[name]),
    weights,
  );

/** log₂ of the texels that the longer of a step right and a step down crosses. */
function levelOfDetail(triangle, x, y, size) {
  const texelAt = (right, down) =>
    vector.multiply(valueAt(triangle, 'uv', weightsAt(triangle, x + right, y + down)), size);
  const step = 1e-4;
  return Math.log2(
    Math.max(...[texelAt(step, 0), texelAt(0, step)].map((texel) => vector.distance(texel, texelAt(0, 0)))) / step,
  );
}

function normalAt(triangle, weights) {
  const [a, b, c] = triangle.corners.map(({ position }) => position);
  const given = triangle.corners[0].normal;
  const normal = given
    ? valueAt(triangle, 'normal', weights)
    : scale(cross(subtract(b, a), subtract(c, a)), triangle.mirrored ? -1 : 1);
  return scale(normalize(normal), triangle.front ? 1 : -1);
}

/**
 * Gives the premultiplied colour at a place in samples from the top left, where a pixel is `side` × `side` of them.
 * A `lean` of ±1 takes sampling to the edge of its allowed error.
 */
export function createReference(scene, { side = 1, mode = 'normal' } = {}) {
  const { near, far, type } = scene.camera;
  const isFlat = type === '2d';
  const triangles = trianglesOf(scene, side)
    .map(withEdges)
    .filter(({ front, object }) => isFlat || front || object.doubleSided);
  const samplers = new Map();
  const samplerOf = ({ texture, region }) =>
    samplers.getOrInsertComputed(`${texture} ${region}`, () =>
      createSampler(scene.resources.textures.get(texture), region),
    );

  function shade({ triangle, weights, distance }, x, y, lean) {
    const { object, tint } = triangle;
    const levelOf = (size) => levelOfDetail(triangle, x, y, size);
    const texel = object.texture ? samplerOf(object)(valueAt(triangle, 'uv', weights), levelOf, lean) : [1, 1, 1, 1];
    let color = vector.multiply(premultiply(vector.multiply(tint, valueAt(triangle, 'color', weights))), texel);
    if (object.shader === 'lambert') {
      const light = lightAt(scene.lights, valueAt(triangle, 'position', weights), normalAt(triangle, weights));
      color = vector.multiply(color, [...light, 1]);
    }
    if (object.alphaMode === 'cutout' && color[3] < (object.alphaCutoff ?? 0.5)) return [0, 0, 0, 0];
    if (object.alphaMode === 'cutout' || object.alphaMode === 'opaque') color = scale(color, 1 / color[3]);
    if (mode === 'depth') return [...Array(3).fill((distance - near) / (far - near)), 1];
    return color.map((channel) => Math.min(channel, 1));
  }

  return (x, y, lean = 0) => {
    const fragments = [];
    for (const triangle of triangles) {
      if (!covers(triangle, x, y)) continue;
      const weights = weightsAt(triangle, x, y);
      const distance = dot(
        triangle.corners.map((corner) => corner.distance),
        weights,
      );
      if (isFlat || (distance >= near && distance <= far)) fragments.push({ triangle, weights, distance });
    }
    if (!isFlat) fragments.sort((a, b) => b.distance - a.distance);
    const over = (backdrop, fragment) => blend(fragment.triangle.object.blend, shade(fragment, x, y, lean), backdrop);
    return fragments.reduce(over, mode === 'depth' ? [1, 1, 1, 1] : premultiply(scene.background));
  };
}
