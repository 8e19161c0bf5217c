// MozJPEG and libwebp, compiled to WebAssembly, so that they give the same pixels on every CPU.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { damaged } from './image-checks.ts';
import type { Image } from './image.ts';

interface CodecJob {
  readonly format: keyof typeof CODECS;
  readonly bytes: Uint8Array;
  readonly file: string;
}

const CODECS = {
  JPEG: { path: '@jsquash/jpeg/codec/dec/mozjpeg_dec', options: [/* turn by EXIF: */ false] },
  WebP: { path: '@jsquash/webp/codec/dec/webp_dec', options: [] },
} as const;

/** Warnings after which the decoder goes on, but makes pixels up. */
const LOST_DATA = /premature end|bad Huffman code|instead of RST/i;

const modules: Partial<Record<CodecJob['format'], Promise<WebAssembly.Module>>> = {};

/** Decodes in a new instance, so that neither a failure nor a large picture's memory stays behind. */
export async function runCodec({ format, bytes, file }: CodecJob): Promise<Image> {
  const { path, options } = CODECS[format];
  const compile = async () => WebAssembly.compile(readFileSync(createRequire(import.meta.url).resolve(`${path}.wasm`)));
  const [module, { default: instantiate }] = await Promise.all([(modules[format] ??= compile()), import(`${path}.js`)]);
  const messages: string[] = [];
  const codec: { decode(bytes: Uint8Array, ...options: boolean[]): ImageData | null } = await instantiate({
    printErr: (message: string) => messages.push(message),
    instantiateWasm(imports: WebAssembly.Imports, accept: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      accept(instance);
      return instance.exports;
    },
  });
  let picture: ImageData | null = null;
  try {
    picture = codec.decode(bytes, ...options);
  } catch {
    // The C code exits, having printed why.
  }
  if (!picture || messages.some((message) => LOST_DATA.test(message))) {
    throw damaged(file, format, messages.at(-1)?.replace('Corrupt JPEG data: ', '') ?? 'its data cannot be decoded');
  }
  return { width: picture.width, height: picture.height, pixels: new Uint32Array(picture.data.buffer) };
}
