// The scene's lights as they arrive at four samples.
import type { IncomingLight, Lights } from '../shaders/shader.ts';
import { forRange, Variable } from '../simd/control.ts';
import { withUnknownSlope } from '../simd/derivative.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { mix } from '../simd/functions.ts';
import { fixed } from '../simd/memory.ts';
import { I32 } from '../simd/scalar.ts';
import { float, vec3, type Vec3x4 } from '../simd/vectors.ts';
import type { DrawState } from './draw-state.ts';
import { applyRows, pass, readVec3 } from './pass-values.ts';
import { LightRecord, Pass } from './records.ts';

/** Up to this many lights of a kind are written out one after another, and more go in a loop. */
const UNROLLED_LIGHTS = 3;

const directional = (light: I32): IncomingLight => ({
  direction: readVec3(light, LightRecord.toLight),
  color: readVec3(light, LightRecord.color),
});

/** A point or spot light, with the range and cone of KHR_lights_punctual. */
function lamp(light: I32, position: Vec3x4): IncomingLight {
  const field = (offset: number): F32x4 => fixed.float(light, offset);
  const square = (value: F32x4): F32x4 => value.mul(value);
  const toLight = readVec3(light, LightRecord.position).sub(position);
  const distanceSquared = toLight.dot(toLight).max(1e-12);
  const direction = toLight.normalize();
  const inRange = square(distanceSquared.mul(square(field(LightRecord.inverseRange))))
    .oneMinus()
    .max(0);
  const cosine = direction.dot(readVec3(light, LightRecord.toLight));
  const inCone = square(cosine.mul(field(LightRecord.coneScale)).add(field(LightRecord.coneOffset)).clamp(0, 1));
  const falloff = field(LightRecord.falloff);
  const spread = distanceSquared.mul(falloff).add(falloff.oneMinus());
  return { direction, color: readVec3(light, LightRecord.color).mul(inRange.mul(inCone).div(spread)) };
}

/** The share of the shadow map's light that reaches a point, averaged over three texels each way. */
function unshadowed(position: Vec3x4, normal: Vec3x4): F32x4 {
  // Lifting the point off its surface, by more than the filter's reach, keeps the surface from shadowing itself.
  const lifted = position.add(normal.mul(pass.float(Pass.shadowTexel).mul(3)));
  const [x, y, depth] = applyRows(pass.rows(Pass.toShadow, 3), lifted);
  const side = pass.integers(Pass.shadowSide);
  const [across, down] = [x, y].map((along) => {
    const start = along.sub(1.5).clamp(0, F32x4.from(side).sub(4));
    const fraction = start.sub(start.floor());
    return { first: start.toInteger(), fraction };
  });
  const tent = ([a, b, c, d]: readonly F32x4[], fraction: F32x4): F32x4 => mix(a, d, fraction).add(b).add(c);
  const rows = [0, 1, 2, 3].map((row) => {
    const addresses = down.first.add(row).mul(side).add(across.first).shl(2).add(pass.integers(Pass.shadowMap)).lanes();
    return tent(
      fixed.gatherRows(F32x4, addresses).map((nearest) => depth.ge(nearest).pick(float(1), 0)),
      across.fraction,
    );
  });
  const onMap = x
    .min(y)
    .ge(0)
    .and(x.max(y).le(F32x4.from(side)));
  return onMap.pick(tent(rows, down.fraction).div(9), 1);
}

/** `position` is relative to the camera. Both it and `normal` are read only if a light needs them. */
export function lightsAt(state: DrawState, position: () => Vec3x4, normal: () => Vec3x4): Lights {
  const { directionalLights, lamps, shadows } = state;
  const recordOf = (index: number): number => Pass.lights + index * LightRecord.bytes;

  function sumOver(first: number, end: number, shade: (light: I32) => Vec3x4): Vec3x4 {
    if (end - first <= UNROLLED_LIGHTS || state.inOnePiece) {
      return Array.from({ length: end - first }, (_, i) => shade(I32.of(recordOf(first + i)))).reduce(
        (a, b) => a.add(b),
        vec3(0),
      );
    }
    const totals = vec3(0).components.map((zero) => new Variable(zero));
    forRange(recordOf(first), recordOf(end), LightRecord.bytes, (light) =>
      shade(light).components.forEach((share, i) => totals[i].update((total) => total.add(share))),
    );
    return vec3(0).map((_, i) => withUnknownSlope(totals[i].get()));
  }

  return {
    ambient: pass.vec3(Pass.ambient),
    count: directionalLights + lamps,
    sum(shade) {
      const shadowed = shadows ? 1 : 0;
      const inShadow = (light: IncomingLight): IncomingLight => ({
        ...light,
        color: light.color.mul(unshadowed(position(), normal())),
      });
      return sumOver(0, shadowed, (light) => vec3(shade(inShadow(directional(light)))))
        .add(sumOver(shadowed, directionalLights, (light) => vec3(shade(directional(light)))))
        .add(sumOver(directionalLights, directionalLights + lamps, (light) => vec3(shade(lamp(light, position())))));
    },
  };
}
