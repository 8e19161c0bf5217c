// Where a shader's uniforms lie in memory, and how a kernel reads them.
import { fixed } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { vectorOf } from '../simd/vectors.ts';
import { TextureSampler, type Slopes, type TextureFormat } from './sampling.ts';
import type { Shader, UniformDefault, UniformDefaults, Uniforms } from './shader.ts';

/** The uniforms that choose a kernel: each boolean, and the format of each texture that was given. */
export type Switches = Readonly<Record<string, boolean | TextureFormat>>;

/** The words that a uniform takes. They lie in the order of declaration, and a texture's is its record's address. */
function wordsOf(declared: UniformDefault): number {
  if (typeof declared === 'boolean') return 0;
  if (typeof declared === 'number' || declared === 'texture') return 1;
  return typeof declared === 'string' ? 4 : declared.length;
}

export function readUniforms(
  shader: Shader,
  switches: Switches,
  address: I32,
  slopes?: Slopes,
): Uniforms<UniformDefaults> {
  const uniforms: Record<string, unknown> = {};
  let offset = 0;
  for (const [name, declared] of Object.entries(shader.uniforms)) {
    const choice = switches[name];
    if (typeof declared === 'boolean') uniforms[name] = choice;
    else if (declared === 'texture') {
      uniforms[name] = choice && new TextureSampler(choice as TextureFormat, fixed.i32(address, offset), slopes);
    } else {
      const floats = Array.from({ length: wordsOf(declared) }, (_, i) => fixed.float(address, offset + 4 * i));
      uniforms[name] = floats.length === 1 ? floats[0] : vectorOf(floats);
    }
    offset += 4 * wordsOf(declared);
  }
  return uniforms as Uniforms<UniformDefaults>;
}
