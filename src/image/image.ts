/** A picture in memory. */
export interface Image {
  readonly width: number;
  readonly height: number;
  /** Top row first. The bytes of each pixel are R, G, B, A; alpha is not premultiplied. */
  readonly pixels: Uint32Array;
}
