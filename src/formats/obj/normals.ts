import { Corner, NONE, type Batch, type ObjDocument } from './document.ts';
import { Polygon } from './polygon.ts';
import { TripleTable } from './triple-table.ts';

/**
 * Gives a normal to each corner of a face that lacks one: in a smoothing group the area-weighted mean of the faces
 * that meet there, and otherwise the face's own. A batch that is flat throughout needs none, and gets none.
 */
export function completeNormals(document: ObjDocument): void {
  const { positions, normals } = document;
  dropZeroNormals(document);
  const firstMade = normals.length / 3;
  const made = new TripleTable(positions.length / 3);
  let flatFaces = 0;
  for (const batch of document.batches.filter(lacksNormals)) {
    const corners = batch.corners.values;
    for (const polygon = new Polygon(batch, positions.values); polygon.next();) {
      const group = batch.smoothingGroups.values[polygon.face];
      const start = polygon.first * Corner.stride;
      const flatFace = group === 0 ? ++flatFaces : 0;
      polygon.measure();
      for (let at = start; at < start + polygon.size * Corner.stride; at += Corner.stride) {
        if (corners[at + Corner.normal] !== NONE) continue;
        const position = corners[(flatFace ? start : at) + Corner.position];
        const normal = (corners[at + Corner.normal] = firstMade + made.numberOf(position, group, flatFace));
        while (normals.length < 3 * (normal + 1)) normals.push(0);
        for (let axis = 0; axis < 3; axis++) normals.values[3 * normal + axis] += polygon.normal[axis];
      }
    }
  }
}

function lacksNormals({ topology, corners, smoothingGroups }: Batch): boolean {
  if (topology !== 'triangles') return false;
  const { values, length } = corners;
  let missing = 0;
  for (let at = Corner.normal; at < length; at += Corner.stride) if (values[at] === NONE) missing++;
  if (missing < length / Corner.stride) return missing > 0;
  return smoothingGroups.values.subarray(0, smoothingGroups.length).some((group) => group !== 0);
}

/** `vn 0 0 0` is how some exporters say that they have no normal. */
function dropZeroNormals({ normals: { values, length }, batches }: ObjDocument): void {
  const isZero = new Uint8Array(length / 3);
  for (let at = 0; at < length; at += 3) if (!values[at] && !values[at + 1] && !values[at + 2]) isZero[at / 3] = 1;
  if (!isZero.includes(1)) return;
  for (const { corners } of batches) {
    for (let at = Corner.normal; at < corners.length; at += Corner.stride) {
      if (isZero[corners.values[at]]) corners.values[at] = NONE;
    }
  }
}
