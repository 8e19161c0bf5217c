import { PNG } from 'pngjs';

/** `#rrggbb` or `#rrggbbaa`. Nothing leaves a pixel as it is. */
export type Paint = string | undefined | false;

/** A small picture to draw pixel art on, from the top left. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  readonly #pixels: Paint[] = [];

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
  }

  /** A picture typed as rows of letters, in which a dot is clear. */
  static typed(text: string, legend: Record<string, string>): Canvas {
    const rows = text.trim().split(/\s+/);
    return new Canvas(rows[0].length, rows.length).paint((x, y) => legend[rows[y][x]]);
  }

  /** Pictures of one size in a grid. */
  static sheet(rows: Canvas[][]): Canvas {
    const { width, height } = rows[0][0];
    const sheet = new Canvas(width * rows[0].length, height * rows.length);
    rows.forEach((row, y) => row.forEach((cell, x) => sheet.draw(cell, x * width, y * height)));
    return sheet;
  }

  get(x: number, y: number): Paint {
    return x >= 0 && x < this.width && this.#pixels[y * this.width + x];
  }

  paint(shade: (x: number, y: number) => Paint): this {
    return this.box(0, 0, this.width, this.height, shade);
  }

  /** `shade` is given coordinates within the box. */
  box(
    left: number,
    top: number,
    width: number,
    height: number,
    shade: string | ((x: number, y: number) => Paint),
  ): this {
    for (let y = Math.max(0, top); y < Math.min(this.height, top + height); y++) {
      for (let x = Math.max(0, left); x < Math.min(this.width, left + width); x++) {
        const color = typeof shade === 'string' ? shade : shade(x - left, y - top);
        if (color) this.#pixels[y * this.width + x] = color;
      }
    }
    return this;
  }

  /** An ellipse that is lit from the top left, in `ramp`'s colours from dark to light. */
  ball(centreX: number, centreY: number, radiusX: number, radiusY: number, ramp: string[], grain = 0): this {
    return this.paint((x, y) => {
      const [u, v] = [(x + 0.5 - centreX) / radiusX, (y + 0.5 - centreY) / radiusY];
      return u * u + v * v <= 1 && pick(ramp, 0.5 - 0.25 * u - 0.45 * v + grain * (hash(x >> 1, y) - 0.5));
    });
  }

  draw(other: Canvas, left = 0, top = 0): this {
    return this.box(left, top, other.width, other.height, (x, y) => other.get(x, y));
  }

  outlined(color: string): Canvas {
    const touches = (x: number, y: number) =>
      this.get(x - 1, y) || this.get(x + 1, y) || this.get(x, y - 1) || this.get(x, y + 1);
    return new Canvas(this.width, this.height).paint((x, y) => this.get(x, y) || (touches(x, y) && color));
  }

  /** With a soft shadow on the ground at its foot. */
  shadowed(radius: number): Canvas {
    const { width, height } = this;
    return new Canvas(width, height).ball(width / 2 + 1, height - 2.5, radius, 2.5, ['#14283c48']).draw(this);
  }

  toPng(): Buffer {
    const png = new PNG({ width: this.width, height: this.height });
    this.#pixels.forEach((color, i) => color && png.data.write(color.slice(1).padEnd(8, 'f'), 4 * i, 'hex'));
    return PNG.sync.write(png, { filterType: 0, deflateStrategy: 0 });
  }
}

/** The entry at a share of the way along a list. */
export const pick = <T>(list: readonly T[], share: number): T =>
  list[Math.max(0, Math.min(list.length - 1, Math.floor(share * list.length)))];

/** A fixed number in [0, 1) for each point of a grid. */
export function hash(x: number, y: number, seed = 0): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  for (const factor of [0x2c1b3c6d, 0x297a2d39]) bits = Math.imul(bits ^ (bits >>> 15), factor);
  return ((bits ^ (bits >>> 16)) >>> 0) / 0x1_0000_0000;
}

/** Eases between the values at the four corners of a unit square: top left, top right, bottom left, bottom right. */
export function blend([a, b, c, d]: number[], x: number, y: number): number {
  const [u, v] = [x, y].map((t) => t * t * (3 - 2 * t));
  return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v;
}

/** Smooth noise in [0, 1), which repeats every `period` units. */
export function noise(x: number, y: number, seed: number, period = 4096): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const wrap = (n: number) => n & (period - 1);
  const corners = [0, 1, 2, 3].map((i) => hash(wrap(column + (i & 1)), wrap(row + (i >> 1)), seed));
  return blend(corners, x - column, y - row);
}
