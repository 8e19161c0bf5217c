// OBJ files that follow from formulas.
import { cosDegrees as cos, sinDegrees as sin } from '../../src/math/portable.ts';
import { vector, type Vec3 } from '../../src/math/vector.ts';

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
const numbers = (values: readonly number[]): string => values.map((value) => +value.toFixed(3)).join(' ');

/** A (2, 3) torus knot in quads, with vertex colours and a smoothing group but no normals. */
export function knot(rings = 72, sides = 8): string {
  const spine = (t: number): Vec3 => [(2 + cos(3 * t)) * cos(2 * t), (2 + cos(3 * t)) * sin(2 * t), sin(3 * t)];
  const vertices = range(rings).flatMap((ring) => {
    const t = (360 * ring) / rings;
    const along = vector.normalize(vector.subtract(spine(t + 0.01), spine(t)));
    const across = vector.normalize(vector.cross(along, [0, 0, 1]));
    const over = vector.cross(along, across);
    const color = [0, 120, 240].map((phase) => +(0.66 + 0.3 * cos(t + phase)).toFixed(2));
    return range(sides).map((side) => {
      const angle = (360 * side) / sides;
      const position = spine(t).map((x, i) => (x + 0.5 * (across[i] * cos(angle) + over[i] * sin(angle))) / 3.5);
      return `v ${numbers([...position, ...color])}`;
    });
  });
  const at = (ring: number, side: number): number => 1 + (ring % rings) * sides + (side % sides);
  const faces = range(rings).flatMap((r) =>
    range(sides).map((s) => `f ${at(r, s)} ${at(r, s + 1)} ${at(r + 1, s + 1)} ${at(r + 1, s)}`),
  );
  return [...vertices, 's 1', ...faces, ''].join('\n');
}

/** A ball of diameter 1, with normals. */
export function ball(bands = 12, sides = 24): string {
  const point = (band: number, side: number): Vec3 => {
    const [down, round] = [(180 * band) / bands, (360 * side) / sides];
    return [sin(down) * sin(round), cos(down), sin(down) * cos(round)];
  };
  const points = [
    point(0, 0),
    ...range(bands - 1).flatMap((b) => range(sides).map((s) => point(b + 1, s))),
    point(bands, 0),
  ];
  const at = (band: number, side: number): number =>
    Math.max(1, Math.min(points.length, 2 + (band - 1) * sides + (side % sides)));
  const faces = range(bands).flatMap((b) =>
    range(sides).map((s) => new Set([at(b, s), at(b + 1, s), at(b + 1, s + 1), at(b, s + 1)])),
  );
  return [
    ...points.flatMap((normal) => [`v ${numbers(vector.scale(normal, 0.5))}`, `vn ${numbers(normal)}`]),
    ...faces.map((face) => `f ${[...face].map((corner) => `${corner}//${corner}`).join(' ')}`),
    '',
  ].join('\n');
}
