import { Variable, when } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { mod } from '../simd/functions.ts';
import { I16x8, I32x4 } from '../simd/integer-lanes.ts';
import { LANES } from '../simd/lanes.ts';
import { fixed, recordLayout } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { addressesIn } from '../simd/stages.ts';
import { describe } from '../simd/value.ts';
import { float, vec2, Vec2x4, type Vec4x4 } from '../simd/vectors.ts';
import {
  colorOfLevels,
  colorOfTexels,
  levelsOfLight,
  bytesOfPacked,
  bytesOfWide,
  widen,
  widenToLight,
  type StoredAlpha,
  type WidePixels,
} from './rgba.ts';
import type { Filter, FilterRules, Wrap } from './sampling-modes.ts';
import type { Sampler } from './shader.ts';

/** All that a kernel is specialised on, of a texture. */
export interface TextureFormat {
  readonly filter: Filter;
  readonly rules?: FilterRules;
  readonly wrap: readonly [u: Wrap, v: Wrap];
  readonly alpha: StoredAlpha;
  /** Whether its record has a hull, outside which it is clear. */
  readonly hasHull?: boolean;
}

/** Texel coordinates have this many bits of fraction while they are filtered. */
const FRACTION_BITS = 15;
export const ONE_TEXEL = 1 << FRACTION_BITS;

/**
 * Describes texels in memory, top row first. Unless the filter is `nearest`, each level has a border of one texel
 * that holds what wrapping would read, so a bilinear footprint is always two pairs of neighbours.
 */
export const TextureRecord = recordLayout({ texels: 4, width: 4, height: 4, lastLevel: 4, hull: 64, levels: 0 });
/** `offset` is from the texels' address. The scales take level 0's texels to this level's, in fixed point. */
export const LevelRecord = recordLayout({ offset: 4, rowBytes: 4, scaleX: 4, scaleY: 4 });

/** A coordinate in texels. The caller says how it wants it scaled and shifted, which is often free to fold in. */
export type Coordinate = (scale: number, offset: number) => F32x4;

export const coordinateOf =
  (texels: F32x4): Coordinate =>
  (scale, offset) =>
    texels.mul(scale).add(offset);

/** How a value changes to the next sample on the right, and to the next one down. */
export type Slopes = readonly [dx: (value: F32x4) => F32x4, dy: (value: F32x4) => F32x4];

/** Makes a UV that falls on the line between two texels pick the same side, whatever its rounding. */
const TIE_BREAK = 1 / 1024;

/** The fraction of each fixed-point lane, in both of its halves. */
const fractionOf = (fixedPoint: I32x4): I16x8 =>
  fixedPoint
    .and(ONE_TEXEL - 1)
    .swizzle(LANES.flatMap((lane) => [0, 1, 0, 1].map((byte) => 4 * lane + byte)))
    .as(I16x8);

const nearestWhole = (fixedPoint: I32x4): I32x4 => fixedPoint.add(ONE_TEXEL / 2).and(-ONE_TEXEL);

function lerp(from: WidePixels, to: WidePixels, share: I16x8): WidePixels {
  const half = (i: number): I16x8 => from[i].add(to[i].sub(from[i]).mulFraction(share));
  return [half(0), half(1)];
}

/** `x` and `y` are in fixed point, from the centre of the border's first texel, which is at `origin`. */
function bilinear(origin: I32x4, rowBytes: I32x4 | I32, x: I32x4, y: I32x4, rules: FilterRules): WidePixels {
  const stride = rowBytes instanceof I32x4 ? rowBytes : I32x4.splat(rowBytes);
  const topLeft = origin.add(x.shr(FRACTION_BITS).shl(2)).add(y.shr(FRACTION_BITS).mul(stride));
  const upper = addressesIn(topLeft);
  const lower =
    rowBytes instanceof I32x4 ? addressesIn(topLeft.add(rowBytes)) : upper.map((address) => address.add(rowBytes));
  const [top, bottom] = [upper, lower].map((row) => {
    const [left, right] = fixed.gatherPairs(row).map(rules.linearLight ? widenToLight : widen);
    return lerp(left, right, fractionOf(x));
  });
  return lerp(top, bottom, fractionOf(y));
}

function wrap(mode: Wrap, coordinate: Coordinate, size: F32x4): Coordinate {
  if (mode === 'clamp') return coordinate;
  const texels = coordinate(1, 0);
  return coordinateOf(mode === 'repeat' ? mod(texels, size) : size.sub(mod(texels, size.mul(2)).sub(size).abs()));
}

export class TextureSampler implements Sampler {
  readonly size: Vec2x4;
  readonly #format: TextureFormat;
  readonly #rules: FilterRules;
  /** Whether a filter that mixes texels takes the nearest at some sizes. */
  readonly #snaps: boolean;
  readonly #record: I32;
  readonly #slopes: Slopes | undefined;
  readonly #texels: I32x4;
  readonly #extent: readonly I32x4[];

  /** Without `slopes` it reads level 0. `texels` gives each lane a picture of its own, laid out as `record` says. */
  constructor(format: TextureFormat, record: I32, slopes?: Slopes, texels?: I32x4) {
    this.#format = format;
    this.#rules = format.rules ?? {};
    this.#snaps = Boolean(this.#rules.nearestMagnified || this.#rules.nearestMinified);
    this.#record = record;
    this.#slopes = slopes;
    this.#texels = texels ?? fixed.splat(I32x4, record, TextureRecord.texels);
    this.#extent = [TextureRecord.width, TextureRecord.height].map((field) => fixed.splat(I32x4, record, field));
    this.size = vec2(F32x4.from(this.#extent[0]), F32x4.from(this.#extent[1]));
  }

  sample(uv: Vec2x4): Vec4x4 {
    if (!(uv instanceof Vec2x4)) throw new TypeError(`A texture is sampled at a Vec2x4, not at ${describe(uv)}.`);
    const nudge = this.#format.filter === 'nearest' || this.#snaps ? TIE_BREAK : 0;
    const { x: width, y: height } = this.size;
    return this.sampleTexels(
      (scale, offset) => uv.x.mul(width.mul(scale)).add(offset + nudge * scale),
      (scale, offset) =>
        height
          .mul(scale)
          .add(offset + nudge * scale)
          .sub(uv.y.mul(height.mul(scale))),
    );
  }

  /** The colour at a point given in texels from the top left. */
  sampleTexels(unwrappedX: Coordinate, unwrappedY: Coordinate): Vec4x4 {
    const { filter, wrap: modes, alpha } = this.#format;
    const [x, y] = [wrap(modes[0], unwrappedX, this.size.x), wrap(modes[1], unwrappedY, this.size.y)];
    if (filter === 'nearest') return colorOfTexels(bytesOfPacked(this.#nearest(x, y)), alpha);
    const colorOf = (mixed: WidePixels): Vec4x4 =>
      this.#rules.linearLight ? colorOfLevels(levelsOfLight(mixed), alpha) : colorOfTexels(bytesOfWide(mixed), alpha);
    if ((filter === 'linear' && !this.#snaps) || !this.#slopes) return colorOf(this.#linear(x, y));
    const level = this.#levelOfDetail(vec2(unwrappedX(1, 0), unwrappedY(1, 0)), this.#slopes);
    return colorOf(this.#trilinear(vec2(x(1, 0), y(1, 0)), level));
  }

  #nearest(x: Coordinate, y: Coordinate): I32x4 {
    const [column, row] = [x, y].map((along, i) => along(1, 0).toInteger().clamp(0, this.#extent[i].sub(1)));
    return fixed.gather(addressesIn(this.#texels.add(row.mul(this.#extent[0]).add(column).shl(2))));
  }

  #linear(x: Coordinate, y: Coordinate): WidePixels {
    const half = ONE_TEXEL / 2;
    const [fixedX, fixedY] = [x, y].map((along, i) =>
      along(ONE_TEXEL, half).toInteger().clamp(half, this.#extent[i].shl(FRACTION_BITS).add(half)),
    );
    return bilinear(
      this.#texels,
      fixed.i32(this.#record, TextureRecord.levels + LevelRecord.rowBytes),
      fixedX,
      fixedY,
      this.#rules,
    );
  }

  /** log₂ of the texels that one step of a sample crosses, in fixed point. */
  #levelOfDetail(texel: Vec2x4, slopes: Slopes): I32x4 {
    const [across, down] = slopes.map((slope) => texel.map(slope)).map((step) => step.dot(step));
    // A float's bits are its logarithm, in straight lines between the powers of two. Halving that takes the root.
    return across
      .max(down)
      .max(1)
      .as(I32x4)
      .sub(float(1).as(I32x4))
      .shr(24 - FRACTION_BITS);
  }

  #trilinear(texel: Vec2x4, detail: I32x4): WidePixels {
    const { nearestMagnified, nearestMinified, nearestLevel } = this.#rules;
    const lastLevel = fixed.splat(I32x4, this.#record, TextureRecord.lastLevel).shl(FRACTION_BITS);
    const level = (nearestLevel ? nearestWhole(detail) : detail).min(lastLevel);
    const snap = (along: I32x4): I32x4 => {
      const [minified, magnified] = [nearestMinified, nearestMagnified].map((isOn) =>
        isOn ? nearestWhole(along) : along,
      );
      return minified === magnified ? minified : detail.gt(0).pick(minified, magnified);
    };
    // On the far edge itself, snapping would pass the border.
    const inside = texel.clamp(0, this.#snaps ? this.size.mul(1 - 1e-6) : this.size);
    const records = addressesIn(I32x4.splat(this.#record).add(level.shr(FRACTION_BITS).shl(4)));
    const read = (further: number): WidePixels => {
      const [offset, rowBytes, ...scales] = fixed.gatherRows(
        I32x4,
        records,
        TextureRecord.levels + further * LevelRecord.bytes,
      );
      const [x, y] = inside.components.map((along, i) =>
        along
          .mul(scales[i].as(F32x4))
          .add(ONE_TEXEL / 2)
          .toInteger(),
      );
      return bilinear(this.#texels.add(offset), rowBytes, snap(x), snap(y), this.#rules);
    };
    const finer = read(0);
    if (nearestLevel) return finer;
    const result = finer.map((half) => new Variable(half));
    const share = fractionOf(level);
    when(share.any(), () => lerp(finer, read(1), share).forEach((half, i) => result[i].set(half)));
    return [result[0].get(), result[1].get()];
  }
}
