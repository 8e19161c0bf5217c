// The layout of everything that the threads and the kernels share. Offsets and sizes are in bytes.
import { LIMITS } from '../limits.ts';
import { recordLayout } from '../simd/memory.ts';
import { MAX_RECORD_BYTES } from '../simd/stages.ts';

/** Corners snap to 1/256 of a sample. */
export const SUBPIXEL_BITS = 8;
export const SUBPIXELS = 1 << SUBPIXEL_BITS;

/** A bin's colours, depths and triangle ids take about 50 KiB, and stay in a core's cache. Sizes are in samples. */
export const BIN_WIDTH_LOG2 = 7;
export const BIN_HEIGHT_LOG2 = 5;
export const BIN_WIDTH = 1 << BIN_WIDTH_LOG2;
export const BIN_HEIGHT = 1 << BIN_HEIGHT_LOG2;
/** Where a whole region is copied straight into its target, bins need no workspace, and long rows are quicker to write. */
export const WIDE_BIN_LOG2 = 11;
/** A span's last group of four may reach past the bin's edge. */
export const BIN_ROW_BYTES = 4 * (BIN_WIDTH + 4);
export const BIN_BYTES = BIN_ROW_BYTES * BIN_HEIGHT;
/** The bins of one region. A larger picture is drawn a region at a time. */
export const MAX_BINS = 8192;

/** A batch is the geometry that one thread takes at a time. Its vertices stay in the cache until they are used. */
export const BATCH_VERTICES = 5120;
export const BATCH_PRIMITIVES = 8192;
/** Clipping by six planes cuts a triangle into seven at most. */
const MAX_PIECES = 7;

/** `toLight` is for directional lights, and the axis of a spot light. Positions are relative to the camera. */
export const LightRecord = recordLayout({
  color: 12,
  toLight: 12,
  position: 12,
  inverseRange: 4,
  /** 1 for inverse-square falloff, and 0 for none. */
  falloff: 4,
  /** The cone is clamp(cosine · scale + offset)². */
  coneScale: 4,
  coneOffset: 4,
});

/** What holds for a whole pass. It lies at address 0, so these offsets are addresses. */
export const Pass = recordLayout({
  /** Stays zero, so that reading through a null address gives null. */
  nothing: 128,
  /** The counters by which threads share out tasks. Each has a cache line to itself. */
  nextTask: 64,
  endTask: 64,
  doneTasks: 64,
  arenaCursor: 64,
  arenaEnd: 4,
  phase: 4,
  firstTask: 4,
  /** How many workers have taken a task of this frame. */
  helpers: 4,
  frame: 4,
  /** Rises when the workers have been sent a message. */
  messages: 4,
  batches: 4,
  firstBatch: 4,
  /** The first batch that did not fit in the arena. */
  batchLimit: 4,
  binKernels: 4,
  /** The region, in samples from the top left of the whole picture. */
  left: 4,
  top: 4,
  right: 4,
  bottom: 4,
  binsPerRow: 4,
  binWidthLog2: 4,
  /** The picture's centre, in subpixels. */
  centerX: 4,
  centerY: 4,
  /** Samples from the centre, past which primitives are clipped. */
  guardBand: 4,
  background: 4,
  target: 4,
  targetRowBytes: 4,
  /** Where bins wait between the passes of one region. */
  savedBins: 4,
  isFirstPass: 4,
  isLastPass: 4,
  /** Whether the target holds samples just as a bin does. */
  targetTakesSamples: 4,
  time: 4,
  pixelsPerSample: 4,
  depthCurve: 4,
  eye: 12,
  /** Towards the camera, where that is the same for every point. */
  toEye: 12,
  /** Rows of the matrix from the world, relative to the camera, to samples from the centre · w, depth · w, and w. */
  toClip: 64,
  /** In 2D, rows of the matrix from samples back to that world. */
  fromSamples: 24,
  /** Rows of the matrix from that world to the shadow map's texels and depth. */
  toShadow: 48,
  shadowMap: 4,
  shadowSide: 4,
  /** The width of a shadow texel in the world. */
  shadowTexel: 4,
  ambient: 12,
  lights: LightRecord.bytes * LIMITS.lights,
  /** For each bin, its newest segment. */
  binHeads: 4 * MAX_BINS,
});

export const Phase = { geometry: 0, pixels: 1 } as const;

/** What the draw calls of one look share. */
export const MaterialRecord = recordLayout({ pixelKernel: 4, texture: 4, alphaCutoff: 4, unused: 4, uniforms: 0 });

const DRAW_FIELDS = { tint: 16, material: 4, id: 4 };
/** The start of both kinds of draw call. */
export const Draw = recordLayout(DRAW_FIELDS);

export const MeshDraw = recordLayout({
  ...DRAW_FIELDS,
  /** Bits of `Faces`. */
  faces: 4,
  /** Half the width of a line or a point, in subpixels. */
  halfThickness: 4,
  /** Rows of the matrix from the object's space to the world, relative to the camera. */
  toWorld: 48,
  /** Scale u, v, then offset u, v. */
  uvTransform: 16,
  /** A matrix like `toWorld` for each joint. */
  joints: 4,
  /** Pairs of a target's offset in the vertex data, and its weight. */
  morphs: 4,
  morphsEnd: 4,
});

/** Which way round a triangle's corners may run on the screen, and which of those is its back. */
export const Faces = { clockwise: 1, counterClockwise: 2, mirrored: 4 } as const;

export const QuadDraw = recordLayout({
  ...DRAW_FIELDS,
  next: 4,
  /** Of a chunk: the address of each cell's texels. */
  cells: 4,
  /** Of a chunk: its last texel across, and down. */
  lastTexel: 8,
  /** Four times x, y in subpixels, clockwise. */
  corners: 32,
  /** A sample in or near the quad, from which texel coordinates are measured so that they stay precise. */
  anchor: 8,
  /** For x and then y: the texel coordinate at the anchor, and its change for a step right and a step down. */
  texelMap: 24,
});

/** One cluster of one draw call. */
export const Item = recordLayout({ next: 4, draw: 4, vertexData: 4, vertexCount: 4, indices: 4, primitiveCount: 4 });

/** The kernels are ids, with 0 for none. */
export const Batch = recordLayout({
  firstItem: 4,
  vertexCount: 4,
  vertexBytes: 4,
  vertexKernel: 4,
  assemblyKernel: 4,
  /** Finds visible triangles, where shading is deferred. */
  visibilityKernel: 4,
  pixelKernel: 4,
  /** Corners of the source primitive, and whether its outline is drawn. */
  corners: 4,
  outlined: 4,
  /** Whether its quads hide all that is under them, and whether they go through tile-copy.ts. */
  covers: 4,
  copies: 4,
});

/** A processed vertex. One that needs clipping has `CLIPPED` as its x, and the planes that it is outside as its y. */
export const Vertex = recordLayout({ x: 4, y: 4, depth: 4, inverseW: 4, varyings: 0 });
export const CLIPPED = -0x8000_0000;

/** A primitive in a bin: the addresses of its vertices, clockwise, and of its draw call plus 1 if it faces away. */
export const Entry = recordLayout({ vertices: 12, draw: 4 });
/** An entry on its way to the bins. `extent` is the further columns of bins, plus the further rows · 65536. */
export const Staged = recordLayout({ entry: Entry.bytes, firstBin: 4, extent: 4 });
/** The entries that one batch put in one bin. */
export const Segment = recordLayout({ older: 4, batch: 4, end: 4, unused: 4, entries: 0 });

/** Rows are found four at a time, and so may pass the bin's last. */
export const SPAN_LIST_BYTES = 4 * (BIN_HEIGHT + 16);
/** Shading goes on from a queue once it holds this much, which then stays in the first-level cache. */
export const QUEUE_FULL_BYTES = 8192;
/** A queue is looked at after each row. */
export const QUEUE_BYTES = QUEUE_FULL_BYTES + (BIN_WIDTH + 4) * MAX_RECORD_BYTES;

/** A thread's own memory. */
export const Workspace = recordLayout({
  /** The bin being drawn: its place in the picture and its size, in samples. */
  binLeft: 4,
  binTop: 4,
  binWidth: 4,
  binHeight: 4,
  touchedEnd: 4,
  /** The samples drawn by large triangles since `farthest` was brought up to date, and whether it ever was. */
  occluderSamples: 4,
  hasOcclusion: 4,
  /** Where tile-copy.ts finds the bin's first sample, and each further row. */
  copyTarget: 4,
  copyRowBytes: 32,
  /** Each row's first covered sample, and then for each the one after its last. */
  spans: 2 * SPAN_LIST_BYTES,
  limitedSpans: 2 * SPAN_LIST_BYTES,
  scratch: 64,
  /** The table of occlusion.ts. */
  farthest: 4096,
  colors: BIN_BYTES,
  depths: BIN_BYTES,
  triangleIds: BIN_BYTES,
  /** Two queues of groups that are halfway through their shader. */
  queues: 2 * QUEUE_BYTES,
  /** For each bin: first the bytes that a batch has for it, and then where the next entry goes. */
  binCursors: 4 * MAX_BINS,
  touchedBins: 4 * MAX_BINS + 64,
  /** x, y, z and w for each group of four vertices. */
  clipPositions: 16 * BATCH_VERTICES,
  staged: Staged.bytes * (BATCH_PRIMITIVES * MAX_PIECES + 4),
});
