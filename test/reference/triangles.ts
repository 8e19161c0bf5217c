// Flattens a scene into triangles on the screen, in float64 and with no culling.
import { TileFlip } from '../../src/scene/tile-map.ts';
import { GameObject } from '../../src/scene/game-object.ts';
import { mat4 } from '../../src/math/matrix4.ts';
import { vector } from '../../src/math/vector.ts';
import { apply, product } from '../math/formulas.ts';

const SUBPIXELS = 256;
const snap = (samples) => Math.round(samples * SUBPIXELS) / SUBPIXELS;

const itemOf = (values, index, size) => values && Array.from(values.subarray(size * index, size * (index + 1)));
export const weightedSum = (vectors, weights) =>
  vectors[0].map((_, i) => vectors.reduce((sum, v, k) => sum + v[i] * weights[k], 0));

/** A sprite for each cell of a rectangular map of square tiles, if any is flipped diagonally. */
export function tilesAsSprites({ resources }, map) {
  const { tiles, tileSize } = resources.tilesets.get(map.tileset);
  const [cellWidth, cellHeight] = map.cellSize ?? tileSize;
  const sprites = [];
  for (let row = map.range.firstRow; row <= map.range.lastRow; row++) {
    for (let column = map.range.firstColumn; column <= map.range.lastColumn; column++) {
      const cell = map.get(column, row);
      if (cell === 0) continue;
      const { texture, region, size: [width, height] = region.slice(2), offset = [0, 0] } = tiles[(cell & 0xffff) - 1];
      const key = [...resources.textures.keys()].find((name) => resources.textures.get(name) === texture);
      const turn = cell & TileFlip.diagonal ? { rotation: 90, scale: [-1, 1] } : {};
      sprites.push(
        new GameObject({
          position: [column * cellWidth + offset[0] + width / 2, -(row + 1) * cellHeight + offset[1] + height / 2],
          scale: [cell & TileFlip.horizontal ? -width : width, cell & TileFlip.vertical ? -height : height],
          children: [new GameObject({ mesh: 'quad', texture: key, region, doubleSided: true, ...turn })],
        }),
      );
    }
  }
  return sprites;
}

/** Normals go by the inverse transpose, scaled as areas are. */
function transformNormal(matrix, normal) {
  const inverse = mat4.invert(matrix) ?? matrix;
  const volume = Math.abs(mat4.determinant(matrix));
  return [0, 4, 8].map((at) => volume * vector.dot(normal, inverse.slice(at, at + 3)));
}

function worldVertex(object, world, geometry, index) {
  const { skin, morphWeights = [], uvScale = [1, 1], uvOffset = [0, 0] } = object;
  const morphed = (name) =>
    weightedSum(
      [geometry, ...geometry.morphTargets].map((source) => itemOf(source[name], index, 3) ?? [0, 0, 0]),
      [1, ...geometry.morphTargets.map((_, i) => morphWeights[i] ?? 0)],
    );
  const jointMatrix = (joint) => product(skin.joints[joint].worldMatrix, skin.inverseBindMatrices[joint]);
  const matrix = skin
    ? weightedSum(itemOf(geometry.joints, index, 4).map(jointMatrix), itemOf(geometry.weights, index, 4))
    : world;
  return {
    position: apply(matrix, morphed('positions')).slice(0, 3),
    normal: geometry.normals && transformNormal(matrix, morphed('normals')),
    uv: (itemOf(geometry.uvs, index, 2) ?? [0, 0]).map((value, i) => value * uvScale[i] + uvOffset[i]),
    color: itemOf(geometry.colors, index, 4) ?? [1, 1, 1, 1],
  };
}

/**
 * `screen` is (x·w, y·w, w), in samples from the top left, and `distance` is along the view. Perspective is not
 * snapped, since a triangle that crosses the camera's plane would magnify the rounding of its corners.
 */
function project({ type, viewMatrix, projectionMatrix, viewport }, side) {
  const [centerX, centerY] = viewport.map((pixels) => (pixels * side) / 2);
  return (vertex) => {
    const view = apply(viewMatrix, vertex.position);
    const clip = projectionMatrix && apply(projectionMatrix, view);
    const w = clip?.[3] ?? 1;
    const offset = clip ? [clip[0] * centerX, clip[1] * centerY] : [view[0] * side, view[1] * side];
    const [x, y] = type === 'perspective' ? offset : offset.map(snap);
    return { ...vertex, screen: [w * centerX + x, w * centerY - y, w], distance: -view[2] };
  };
}

/** In drawing order. A pixel is `side` × `side` samples. */
export function trianglesOf(scene, side) {
  const toScreen = project(scene.camera, side);
  function visit(object, parentMatrix, parentTint) {
    if (!object.visible) return [];
    const world = product(parentMatrix, object.transform.matrix);
    const tint = parentTint.map((channel, i) => channel * object.color[i] * (i === 3 ? object.opacity : 1));
    const mirrored = !object.skin && mat4.determinant(world) < 0;
    const own = (object.mesh ? scene.resources.meshes.get(object.mesh).parts : []).flatMap(({ geometry }) => {
      const corners = Array.from(geometry.indices, (index) => toScreen(worldVertex(object, world, geometry, index)));
      return Array.from({ length: corners.length / 3 }, (_, i) => ({
        object,
        tint,
        mirrored,
        corners: corners.slice(3 * i, 3 * i + 3),
      }));
    });
    const children = [...(object.tilemap ? tilesAsSprites(scene, object.tilemap) : []), ...object.children];
    return [...own, ...children.flatMap((child) => visit(child, world, tint))];
  }
  return visit(scene.root, mat4.identity, [1, 1, 1, 1]);
}
