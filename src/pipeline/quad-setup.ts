// Both vertex stages for a 2D quad. It has so few vertices that they are done here, in float64, where a tile far from
// the origin lands exactly and the corners that neighbours share snap alike.
import type { Area } from '../math/bounds.ts';
import { CHUNK_SIDE } from '../math/chunk-side.ts';
import { WHITE } from '../math/color.ts';
import { mat3, type Mat3 } from '../math/matrix3.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { clamp, modulo } from '../math/scalar.ts';
import { clipPolygon } from './clipping.ts';
import { beginDraw, submitQuad, type DrawCall } from './draw-calls.ts';
import { centerOf, guardBandOf, windowOf } from './pass-setup.ts';
import type { Pipeline } from './pipeline.ts';
import type { RecordMemory } from './record-memory.ts';
import { QuadDraw, SUBPIXELS } from './records.ts';
import type { Style } from './style.ts';
import { MAX_CHUNK_TILE_SIDE } from './tile-sheet.ts';

/** The texel coordinates at a rectangle's top left corner, and how far they run to its right and to its bottom. */
export interface TexelFrame {
  x: number;
  y: number;
  rightX: number;
  rightY: number;
  downX: number;
  downY: number;
}

interface QuadCall extends DrawCall, Record<keyof Area, number> {
  /** From the rectangle's plane to the world, relative to the camera. */
  toWorld: Mat4;
  texels: TexelFrame;
  /** Of a chunk: the record of its tile sheet, and the address of its cells. */
  sheet: number;
  cells: number;
}

/** The unit square, for a caller to change and reuse. */
export const blankQuadCall = (): QuadCall => ({
  style: undefined!,
  tint: WHITE,
  id: 0,
  toWorld: mat4.identity,
  left: -0.5,
  right: 0.5,
  top: 0.5,
  bottom: -0.5,
  texels: { x: 0, y: 0, rightX: 1, rightY: 0, downX: 0, downY: 1 },
  sheet: 0,
  cells: 0,
});

/** A sample on the line between two texels takes the one to its right or below, as the fill rule would. */
const TIE_BREAK = 1 / 4096;
/** Past this, a repeating coordinate is brought back near zero, where float32 is precise, if no shader can tell. */
const LARGE_COORDINATE = 4096;

/** Sets up the quads of one region. */
export class QuadSetup {
  readonly #pipeline: Pipeline;
  readonly #toClip: Mat4;
  readonly #centerX: number;
  readonly #centerY: number;
  readonly #window: Area;
  readonly #guardBand: number;
  /** x and y for each corner, in samples from the centre: top left, top right, bottom right, bottom left. */
  readonly #corners = new Float64Array(8);

  constructor(pipeline: Pipeline) {
    const { projection, region } = pipeline.setup;
    this.#pipeline = pipeline;
    this.#toClip = projection.toClip;
    [this.#centerX, this.#centerY] = centerOf(projection);
    this.#window = windowOf(projection, region, 1);
    // No unscaled chunk that shows is clipped, since tile-copy.ts counts from its corner.
    this.#guardBand = Math.max(guardBandOf(projection), 2 * CHUNK_SIDE * MAX_CHUNK_TILE_SIDE);
  }

  /** From a plane to samples from the picture's top left. */
  toSamples(toWorld: Mat4): Mat3 {
    return mat3.multiply(
      mat3.translation([this.#centerX, this.#centerY]),
      mat3.fromMat4(mat4.multiply(this.#toClip, toWorld)),
    );
  }

  /** Whether any of a rectangle may show in the region. */
  shows(rectangle: Area & Pick<QuadCall, 'toWorld'>): boolean {
    this.#place(rectangle);
    const c = this.#corners;
    const { left, right, top, bottom } = this.#window;
    return (
      Math.max(c[0], c[2], c[4], c[6]) > left &&
      Math.min(c[0], c[2], c[4], c[6]) < right &&
      Math.max(c[1], c[3], c[5], c[7]) > bottom &&
      Math.min(c[1], c[3], c[5], c[7]) < top
    );
  }

  /** Records and submits a quad. */
  draw(call: QuadCall): void {
    this.record(call, this.#pipeline.commands.memory, this.#submit);
  }

  readonly #submit = (style: Style, quad: number, sheet: number): void =>
    submitQuad(this.#pipeline, style, quad, sheet);

  /** `take` gets the address of a `QuadDraw` for each piece that clipping leaves. It keeps nothing of `call`. */
  record(call: QuadCall, memory: RecordMemory, take: (style: Style, quad: number, sheet: number) => void): void {
    if (!this.shows(call)) return;
    const c = this.#corners;
    const area = (c[2] - c[0]) * (c[7] - c[1]) - (c[3] - c[1]) * (c[6] - c[0]);
    if (area === 0 || !Number.isFinite(area)) return;
    let reach = 0;
    for (let i = 0; i < 8; i++) reach = Math.max(reach, Math.abs(c[i]));
    if (reach <= this.#guardBand)
      return take(
        this.#isUnscaled(call) ? call.style.unscaled : call.style,
        this.#write(call, memory, area, c),
        call.sheet,
      );
    const outline = clipPolygon(
      [0, 2, 4, 6].map((i) => [c[i], c[i + 1], 0.5, 1]),
      this.#guardBand,
    );
    for (let i = 1; i + 1 < outline.length; i += 2) {
      const piece = [outline[0], outline[i], outline[i + 1], outline[i + 2] ?? outline[i + 1]];
      const corners = Float64Array.from(
        piece.flatMap(([x, y]) => [x, y]),
        (value) => clamp(value, -this.#guardBand, this.#guardBand),
      );
      take(call.style, this.#write(call, memory, area, corners), call.sheet);
    }
  }

  /** Whether the quad that was last placed shows its whole texture, a texel to a sample. */
  #isUnscaled({ style, texels }: QuadCall): boolean {
    const c = this.#corners;
    const { texture } = style.look;
    if (!texture || c[1] !== c[3] || c[0] !== c[6] || texture.rules) return false;
    const { region, filter } = texture;
    const isWhole = texels.x === 0 && texels.y === 0 && texels.rightX === region[2] && texels.downY === region[3];
    const fits = Math.abs(c[2] - c[0] - region[2]) + Math.abs(c[7] - c[1] - region[3]) < 1e-9;
    const snapsAlike =
      snap(c[2]) - snap(c[0]) === region[2] * SUBPIXELS && snap(c[7]) - snap(c[1]) === region[3] * SUBPIXELS;
    const isAligned = (snap(c[0] + this.#centerX) | snap(c[1] + this.#centerY)) % SUBPIXELS === 0;
    return isWhole && fits && snapsAlike && (filter === 'nearest' || isAligned);
  }

  #place({ toWorld: m, left, right, top, bottom }: Area & Pick<QuadCall, 'toWorld'>): void {
    const v = this.#toClip;
    const corners = this.#corners;
    for (let corner = 0; corner < 4; corner++) {
      const x = corner === 0 || corner === 3 ? left : right;
      const y = corner < 2 ? top : bottom;
      const worldX = m[0] * x + m[4] * y + m[12];
      const worldY = m[1] * x + m[5] * y + m[13];
      corners[2 * corner] = v[0] * worldX + v[4] * worldY;
      corners[2 * corner + 1] = v[1] * worldX + v[5] * worldY;
    }
  }

  #write(call: QuadCall, memory: RecordMemory, area: number, outline: Float64Array): number {
    const { texels } = call;
    const quad = beginDraw(memory, call, QuadDraw.bytes);
    const { words, integers } = memory.heap;
    const at = quad >>> 2;
    for (let corner = 0; corner < 4; corner++) {
      const from = 2 * (area > 0 ? corner : (4 - corner) & 3);
      integers[at + QuadDraw.corners / 4 + 2 * corner] = snap(outline[from]) + this.#centerX * SUBPIXELS;
      integers[at + QuadDraw.corners / 4 + 2 * corner + 1] = snap(outline[from + 1]) + this.#centerY * SUBPIXELS;
    }
    words[at + QuadDraw.cells / 4] = call.cells;
    integers[at + QuadDraw.lastTexel / 4] = texels.rightX - 1;
    integers[at + QuadDraw.lastTexel / 4 + 1] = texels.downY - 1;
    this.#writeTexelMap(at, call, 1 / area);
    return quad;
  }

  #writeTexelMap(at: number, { style, texels }: QuadCall, perArea: number): void {
    const { floats } = this.#pipeline.heap;
    const { texture } = style.look;
    const c = this.#corners;
    const anchorX = Math.floor(clamp((c[0] + c[4]) / 2, -this.#centerX, this.#centerX) + this.#centerX) + 0.5;
    const anchorY = Math.floor(clamp((c[1] + c[5]) / 2, -this.#centerY, this.#centerY) + this.#centerY) + 0.5;
    floats[at + QuadDraw.anchor / 4] = anchorX;
    floats[at + QuadDraw.anchor / 4 + 1] = anchorY;
    // An upright quad's texels start at its snapped corner, so that whole rows agree with the samples that are covered.
    const isUpright = c[1] === c[3] || c[0] === c[2];
    const nudge = (style.shape.kind === 'chunk' ? style.shape.tile : texture)?.filter === 'nearest' ? TIE_BREAK : 0;
    const x = anchorX - this.#centerX - (isUpright ? snap(c[0]) / SUBPIXELS : c[0]) + nudge;
    const y = anchorY - this.#centerY - (isUpright ? snap(c[1]) / SUBPIXELS : c[1]) + nudge;
    for (let axis = 0; axis < 2; axis++) {
      const right = axis === 0 ? texels.rightX : texels.rightY;
      const down = axis === 0 ? texels.downX : texels.downY;
      const perX = (right * (c[7] - c[1]) - down * (c[3] - c[1])) * perArea;
      const perY = (down * (c[2] - c[0]) - right * (c[6] - c[0])) * perArea;
      let atAnchor = (axis === 0 ? texels.x : texels.y) + x * perX + y * perY;
      if (
        Math.abs(atAnchor) > LARGE_COORDINATE &&
        texture &&
        texture.wrap[axis] !== 'clamp' &&
        !style.program.readsUv
      ) {
        atAnchor = modulo(atAnchor, 2 * texture.region[2 + axis]);
      }
      const map = at + QuadDraw.texelMap / 4 + 3 * axis;
      floats[map] = atAnchor;
      floats[map + 1] = perX;
      floats[map + 2] = perY;
    }
  }
}

const snap = (samples: number): number => Math.floor(samples * SUBPIXELS + 0.5);
