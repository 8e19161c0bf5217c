// Meshes and pictures that follow from formulas, as glTF Transform's objects.
import type { Document, GLTF, Material, Primitive, Texture, TypedArray } from '@gltf-transform/core';
import { PNG } from 'pngjs';
import { cosDegrees as cos, sinDegrees as sin } from '../../../src/math/portable.ts';
import { vector, type Vec2, type Vec3 } from '../../../src/math/vector.ts';

export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

export function accessor(document: Document, type: GLTF.AccessorType, values: readonly number[] | TypedArray) {
  const array = (ArrayBuffer.isView(values) ? values : new Float32Array(values)) as Float32Array<ArrayBuffer>;
  return document.createAccessor().setType(type).setArray(array);
}

/** Points of a profile, as radius and height, along a circle about (0, `centre`). */
export const arc = (centre: number, radius: number, from: number, to: number, steps: number): Vec2[] =>
  range(steps + 1)
    .map((i) => from + ((to - from) * i) / steps)
    .map((angle) => [radius * cos(angle), centre + radius * sin(angle)]);

/** A profile from the bottom up, turned about y. A point that is given twice is a crease. */
export function lathe(document: Document, profile: readonly Vec2[], sides: number): Primitive {
  const vertices = profile.flatMap(([radius, y], ring) => {
    const [outward, upward] = vector.normalize(
      vector.subtract(profile[ring + 1] ?? profile[ring], profile[ring - 1] ?? profile[ring]),
    );
    return range(sides).map((side) => {
      const [s, c] = [sin((360 * side) / sides), cos((360 * side) / sides)];
      return {
        position: [radius * s, y, radius * c],
        normal: radius === 0 ? [0, -Math.sign(outward), 0] : [upward * s, -outward, upward * c],
      };
    });
  });
  const indices = range(profile.length - 1).flatMap((ring) =>
    range(sides).flatMap((side) => {
      const [a, b] = [side, (side + 1) % sides].map((i) => ring * sides + i);
      return [a, b, b + sides, a, b + sides, a + sides];
    }),
  );
  return document
    .createPrimitive()
    .setAttribute(
      'POSITION',
      accessor(
        document,
        'VEC3',
        vertices.flatMap(({ position }) => position),
      ),
    )
    .setAttribute(
      'NORMAL',
      accessor(
        document,
        'VEC3',
        vertices.flatMap(({ normal }) => normal),
      ),
    )
    .setIndices(accessor(document, 'SCALAR', Uint16Array.from(indices)));
}

/** A square in the plane y = 0, with neither normals nor tangents. */
export function slab(document: Document, half: number): Primitive {
  return document
    .createPrimitive()
    .setMode(6)
    .setAttribute(
      'POSITION',
      accessor(document, 'VEC3', [-half, 0, half, half, 0, half, half, 0, -half, -half, 0, -half]),
    )
    .setAttribute('TEXCOORD_0', accessor(document, 'VEC2', [0, 1, 1, 1, 1, 0, 0, 0]));
}

/** `paint` gives red, green and blue from 0 to 1. */
export function picture(document: Document, side: number, paint: (u: number, v: number) => Vec3): Texture {
  const texels = range(side * side).flatMap((i) => [
    ...paint(((i % side) + 0.5) / side, (Math.floor(i / side) + 0.5) / side),
    1,
  ]);
  const png = Object.assign(new PNG({ width: side, height: side }), {
    data: Buffer.from(texels.map((c) => Math.round(255 * c))),
  });
  return document.createTexture().setMimeType('image/png').setImage(PNG.sync.write(png));
}

export const finish = (document: Document, color: Vec3, metallic: number, roughness: number): Material =>
  document
    .createMaterial()
    .setBaseColorFactor([...color, 1])
    .setMetallicFactor(metallic)
    .setRoughnessFactor(roughness);
