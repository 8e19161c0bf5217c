// The built-in shaders, for materials whose factors and vertex colours multiply in linear light.
import { defineShader, vec4, type Shader } from '../../shader.ts';
import { lambert, unlit } from '../built-in.ts';
import { baseColor, encodeSrgb } from './color.ts';

const withLinearBase = (plain: Shader): Shader =>
  defineShader({
    name: plain.name,
    fragment(input) {
      const color = vec4(encodeSrgb(baseColor(input.tint, input.vertexColor, input.texel)), input.color.a);
      return plain.fragment(new Proxy(input, { get: (_, key) => (key === 'color' ? color : Reflect.get(input, key)) }));
    },
  });

export const linearUnlit = withLinearBase(unlit);
export const linearLambert = withLinearBase(lambert);
