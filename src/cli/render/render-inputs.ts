import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../../errors.ts';
import type { LoadOptions } from '../../load/load-options.ts';
import { loadInput } from '../../load/load-scene.ts';
import { PictureSource } from '../../output/picture-source.ts';
import type { Frame, FrameStats } from '../../renderer/frame.ts';
import { createRenderer, type Renderer } from '../../renderer/renderer.ts';
import { idleOptions, loadOptionsOf } from '../input-options.ts';
import { Progress } from '../progress.ts';
import type { RenderFlags } from './flags.ts';
import { checkOutputsDiffer, OverwriteGuard } from './overwrite-guard.ts';
import { outputsOf, planOutputs, STANDARD_OUTPUT, type Plan } from './plan.ts';
import { addStats, Report } from './report.ts';
import { writeShot } from './write-shot.ts';

type Loaded = Awaited<ReturnType<typeof loadInput>>;

/** Scenes that were loaded early are kept while the process is smaller than this. */
const KEEP_UNDER_BYTES = 256 << 20;

/** What all the inputs of one command share. */
interface Run {
  readonly command: Command;
  readonly flags: RenderFlags;
  readonly plan: Plan;
  readonly loadOptions: LoadOptions;
  readonly guard: OverwriteGuard;
  readonly report: Report;
}

/** Runs `ckrender render`. A bad input is reported, and the others are still rendered. */
export async function renderInputs(inputs: readonly string[], command: Command): Promise<void> {
  const flags = command.opts<RenderFlags>();
  const report = new Report(flags);
  const reporting = async (file: string | undefined, work: () => Promise<void>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report.fail(error.fault.file ? error : new InputError({ ...error.fault, file }));
    }
  };

  await reporting(undefined, async () => {
    const run = prepare(inputs, command, report);
    const { plan } = run;
    if (plan.inputs.length === 0 || plan.frameCount === 0) {
      return report.warn(new InputError({ place: '--shard', problem: 'there is nothing in this share' }));
    }
    const early = await loadAhead(run);
    await using renderer = await createRenderer({ threads: flags.threads });
    for (const input of plan.inputs) {
      await reporting(input.path, async () => {
        const loaded = early.get(input.path) ?? (await loadInput(input.path, run.loadOptions));
        early.delete(input.path);
        await renderInput(loaded, input, renderer, run);
      });
    }
  });
  report.finish();
}

function prepare(inputs: readonly string[], command: Command, report: Report): Run {
  const flags = command.opts<RenderFlags>();
  if (flags.output === STANDARD_OUTPUT && process.stdout.isTTY) {
    throw new InputError({
      place: '--output',
      problem: 'standard output is a terminal',
      fix: 'Pipe it to a program or a file',
    });
  }
  // What a scene module logs must not land in the data.
  if (flags.output === STANDARD_OUTPUT || flags.json) globalThis.console = new console.Console(process.stderr);
  const plan = planOutputs(inputs, flags);
  checkOutputsDiffer(plan);
  const guard = new OverwriteGuard();
  for (const path of [...inputs, flags.input ?? []].flat()) guard.protect(path);
  const given = loadOptionsOf(flags);
  const model = { ...given.model, turntable: plan.turntable };
  return {
    command,
    flags,
    plan,
    guard,
    report,
    loadOptions: { ...given, model, onFile: guard.protect, onWarning: report.warn },
  };
}

/** One input's output may be a later one's texture, so before any file is replaced, all inputs name their files. */
async function loadAhead({ plan, loadOptions }: Run): Promise<Map<string, Loaded>> {
  const kept = new Map<string, Loaded>();
  if (plan.inputs.length === 1 || !outputsOf(plan).some(({ path }) => existsSync(path))) return kept;
  for (const { path } of plan.inputs) {
    const loaded = await loadInput(path, loadOptions).catch(() => undefined); // It is reported in its turn.
    if (loaded && process.memoryUsage.rss() < KEEP_UNDER_BYTES) kept.set(path, loaded);
  }
  return kept;
}

/** A game or a streamed world may add the object later, so there an unknown name is only doubtful. */
function checkLayer(name: string, { scene, format }: Loaded, file: string, report: Report): void {
  try {
    scene.get(name);
  } catch (error) {
    const { problem, fix } = (error as InputError).fault;
    const fault = { file, place: '--hide-layer', problem, fix };
    if (format !== 'module' && scene.streams.length === 0) throw new InputError(fault);
    report.warn(new InputError({ ...fault, problem: `${problem} at the start` }));
  }
}

/** A camera that was placed but never turned is the usual cause of an empty 3D picture. */
function checkAim({ camera }: Loaded['scene'], stats: FrameStats, file: string, report: Report): void {
  if (camera.type === '2d' || stats.drawCalls > 0 || stats.objectsCulled === 0) return;
  const fix = 'Check "near" and "far", and aim it with "lookAt": unturned, it looks along +z';
  report.warn(new InputError({ file, place: 'camera', problem: 'no object is in its view', fix }));
}

async function renderInput(
  { scene, format }: Loaded,
  input: Plan['inputs'][number],
  renderer: Renderer,
  run: Run,
): Promise<void> {
  const { flags, plan, guard, report } = run;
  for (const { path } of outputsOf({ ...plan, inputs: [input] })) guard.check(path);
  for (const option of idleOptions(run.command, format)) {
    report.warn(new InputError({ file: input.path, problem: `${option} means nothing for this type of file` }));
  }
  if (flags.background !== undefined) scene.background = flags.background;
  const { region, mode, samples, culling, size, scale, hideLayer: hideLayers } = flags;
  // A map's loader has applied these in Tiled's way.
  const framing = format === 'tiled' ? {} : { size, scale, hideLayers };
  for (const name of framing.hideLayers ?? []) checkLayer(name, { scene, format }, input.path, report);

  for (const shot of input.shots) {
    if (shot !== input.shots[0] && (format === 'gltf' || format === 'obj')) {
      const { frameScene } = await import('../../formats/model-scene.ts');
      // A glTF model's loader has stood it upright.
      frameScene(scene, { ...run.loadOptions.model, view: shot.view, ...(format === 'gltf' && { up: 'y' }) });
    }
    let stats: FrameStats | undefined;
    const onDrawn = (part: Frame): void => {
      stats = addStats(stats, part.stats);
      progress.advance(part.height);
    };
    const pictures = new PictureSource(renderer, scene, { ...framing, region, mode, samples, culling, onDrawn });
    const { width, height } = pictures;
    const output = shot.pathOf(0);
    const progress = new Progress(input.path, plan.frameCount * height);
    await writeShot(pictures, shot, plan, guard).finally(() => progress.clear());
    if (!region && !flags.shard) checkAim(scene, stats!, input.path, report);
    report.add({ input: input.path, output, width, height, frames: plan.frameCount, stats: stats! });
  }
}
