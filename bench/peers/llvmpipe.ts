// Mesa's llvmpipe, on all cores. This bakes a scene into static buffers, and llvmpipe.c draws them.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { mat4, vector, type Image, type Scene, type Vec3 } from 'ckrender';
import { CACHE, type Contender } from './contender.ts';
import { shotsOf, type Piece } from './shots.ts';
import { ART, HEIGHT, SUN, WIDTH } from './workloads.ts';

const PROGRAM = join(CACHE, 'llvmpipe');
export const LLVMPIPE_ADVICE = 'install a C compiler and OSMesa, as with `apt install gcc libosmesa6-dev`';

export function compileLlvmpipe(): void {
  execFileSync('cc', ['-O2', '-o', PROGRAM, join(import.meta.dirname, 'llvmpipe.c'), '-lOSMesa'], { stdio: 'pipe' });
}

const VERTEX_FLOATS = 8;
const VERTEX_SHADER = `#version 330
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 vertexNormal;
  layout(location = 2) in vec2 vertexUv;
  uniform mat4 toClip;
  out vec3 normal;
  out vec2 uv;
  void main() { gl_Position = toClip * vec4(position, 1); normal = vertexNormal; uv = vertexUv; }\0`;

const LAMBERT = `${SUN.ambient} + ${SUN.intensity} * max(dot(normalize(normal), -vec3(${SUN.direction})), 0.0)`;
const fragmentShader = (textured: boolean, lit: boolean): string => `#version 330
  uniform sampler2D art;
  in vec3 normal;
  in vec2 uv;
  out vec4 color;
  void main() { color = ${textured ? 'texture(art, uv)' : 'vec4(1)'}; ${lit ? `color.rgb *= ${LAMBERT};` : ''} }\0`;

/** Appends a piece's vertices, in world space, and returns the number of the first. */
function bake({ geometry, toWorld, region }: Piece, image: Image, vertices: number[]): number {
  const first = vertices.length / VERTEX_FLOATS;
  const triple = (values: Float32Array, i: number): Vec3 => [values[3 * i], values[3 * i + 1], values[3 * i + 2]];
  const [left, top, width, height] = region ?? [0, 0, 0, 0];
  for (let i = 0; i < geometry.vertexCount; i++) {
    const [u, v] = geometry.uvs?.subarray(2 * i, 2 * i + 2) ?? [0, 0];
    vertices.push(
      ...mat4.transformPoint(toWorld, triple(geometry.positions, i)),
      // Only boxes are stretched, and along their normals, so the model matrix serves.
      ...vector.normalize(mat4.transformDirection(toWorld, triple(geometry.normals!, i))),
      (left + u * width) / image.width,
      (top + (1 - v) * height) / image.height,
    );
  }
  return first;
}

function premultiplied({ pixels }: Image): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(pixels.buffer);
  return bytes.map((value, at) => (at % 4 === 3 ? value : (value * bytes[at | 3]) / 255));
}

/** The blocks that llvmpipe.c reads, in its order. */
function jobOf(scene: Scene): ArrayBufferView[] {
  const texture = scene.resources.textures.has(ART) ? scene.resources.textures.get(ART) : undefined;
  const image = texture?.image ?? { width: 1, height: 1, pixels: new Uint32Array(1) };
  const is3D = scene.camera.type !== '2d';
  const shots = shotsOf(scene);
  const [vertices, indices]: number[][] = [[], []];
  const firstVertices = new Map<Piece, number>();
  const append = (pieces: readonly Piece[]): number[] => {
    const start = indices.length;
    for (const piece of pieces) {
      const first = firstVertices.getOrInsertComputed(piece, () => bake(piece, image, vertices));
      for (const index of piece.geometry.indices) indices.push(first + index);
    }
    return [start, indices.length - start];
  };
  let spans: number[];
  const frames = shots.flatMap(({ pieces }, frame) => {
    const before = shots[frame - 1]?.pieces;
    if (before?.length !== pieces.length || pieces.some((piece, i) => piece !== before[i])) {
      spans = [false, true].flatMap((blended) => append(pieces.filter((piece) => piece.blended === blended)));
    }
    return spans;
  });
  const [smooth, mipmapped] = [texture?.filter !== 'nearest', texture?.filter === 'mipmap'];
  return [
    Int32Array.of(WIDTH, HEIGHT, +is3D, image.width, image.height, +smooth, +mipmapped),
    Float32Array.from(scene.background),
    Buffer.from(VERTEX_SHADER),
    Buffer.from(fragmentShader(texture !== undefined, is3D)),
    premultiplied(image),
    new Float32Array(vertices),
    new Uint32Array(indices),
    new Float32Array(shots.flatMap(({ toClip }) => toClip)),
    new Uint32Array(frames),
  ];
}

export async function llvmpipe(scene: Scene): Promise<Contender> {
  const { stdin, stdout } = spawn(PROGRAM, { stdio: ['pipe', 'pipe', 'inherit'] });
  for (const block of jobOf(scene)) {
    stdin.write(Uint32Array.of(block.byteLength));
    stdin.write(block);
  }
  return {
    // The round trip takes microseconds, and lets one clock and one method serve every renderer.
    async draw(frame) {
      stdin.write(Uint8Array.of(frame));
      await once(stdout, 'data');
    },
    async finish() {
      stdin.end();
      return new Uint32Array(new Uint8Array(await buffer(stdout)).buffer);
    },
  };
}
