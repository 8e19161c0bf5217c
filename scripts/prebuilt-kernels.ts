// The kernels that most pictures need whatever their shader, built ahead.
import type { Plugin } from 'rolldown';
import { binKernels } from '../src/pipeline/bin-kernels.ts';
import { encodedOnce } from '../src/pipeline/kernel-library.ts';
import { alphaKernel, halvingKernel } from '../src/pipeline/texture-kernels.ts';
import { assemblyKernel, quadAssemblyKernel } from '../src/pipeline/vertex-processing.ts';
import { visibilityKernel } from '../src/pipeline/visibility.ts';

for (const flag of [false, true]) {
  alphaKernel(flag);
  halvingKernel(2, 2, flag);
  visibilityKernel(flag);
  binKernels({ output: 'color', hasDepth: false, samplesLog2: 0, translucent: flag });
  for (const samplesLog2 of [0, 1]) binKernels({ output: 'color', hasDepth: true, samplesLog2, translucent: flag });
}
assemblyKernel('triangles', false);
assemblyKernel('lines', false);
quadAssemblyKernel();

const table = Object.fromEntries(encodedOnce.entries().map(([key, bytes]) => [key, bytes.toBase64()]));

export const prebuiltKernels: Plugin = {
  name: 'prebuilt kernels',
  load: (id) => (/pipeline.prebuilt\.ts$/.test(id) ? `export const PREBUILT = ${JSON.stringify(table)};` : undefined),
};
