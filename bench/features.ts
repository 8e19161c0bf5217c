// Each feature through the library at 1920×1080, at a usual size and at ten times that. Each runs in a process of its
// own, so that the first frame includes building its kernels. `node bench/features.ts [NAME…] [--threads N] [--save DIR]`
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createRenderer, encodePng } from 'ckrender';
import { CASES } from './features/cases.ts';
import { steadyFrames } from './support/frames.ts';
import { tenths } from './support/pictures.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: 'string' }, threads: { type: 'string' }, save: { type: 'string' } },
});

async function measure(name: string, count: number): Promise<object> {
  const scene = await CASES[name].build(count);
  const { options } = CASES[name];
  await using renderer = await createRenderer(values.threads ? { threads: Number(values.threads) } : {});
  const first = await renderer.render(scene, options);
  const { culling, vertex, pixel, total } = await steadyFrames(renderer, scene, options);
  if (values.save) writeFileSync(join(values.save, `${name}-${count}.png`), await encodePng(first));
  const times = { first: first.stats.milliseconds.total, steady: total, culling, vertex, pixel };
  return Object.fromEntries(Object.entries(times).map(([stage, milliseconds]) => [stage, tenths(milliseconds)]));
}

if (values.count) console.log(JSON.stringify(await measure(positionals[0], Number(values.count))));
else {
  const flags = Object.entries(values).map(([flag, value]) => `--${flag}=${value}`);
  const rows = (positionals.length > 0 ? positionals : Object.keys(CASES)).flatMap((name) =>
    [1, 10].map((factor) => {
      const count = factor * CASES[name].count;
      const output = execFileSync(process.execPath, [import.meta.filename, name, `--count=${count}`, ...flags], {
        encoding: 'utf8',
      });
      return [`${name}: ${count.toLocaleString('en')} ${CASES[name].of}`, JSON.parse(output)];
    }),
  );
  console.log('Milliseconds a frame');
  console.table(Object.fromEntries(rows));
}
