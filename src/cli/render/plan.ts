// What a `render` command will write, worked out before anything is read.
import { statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { InputError } from '../../errors.ts';
import type { View } from '../../formats/view-options.ts';
import { LIMITS } from '../../limits.ts';
import { shareOf } from '../options.ts';
import { DEFAULT_FPS, type OutputFormat, type RenderFlags } from './flags.ts';

export const STANDARD_OUTPUT = '-';

/** As printf has it, but not the middle of `100%done`. */
const FRAME_NUMBER = /%(?!d[a-z])0?(\d{0,2})d/;
const PLACEHOLDERS = new RegExp(`\\{name\\}|\\{view\\}|${FRAME_NUMBER.source}`, 'g');
const TURNTABLE_SECONDS = 4;
const FORMATS_BY_EXTENSION: Readonly<Record<string, OutputFormat>> = {
  '': 'png',
  '.png': 'png',
  '.apng': 'apng',
  '.rgba': 'raw',
  '.raw': 'raw',
};

/** One view of one input. */
export interface Shot {
  readonly view: View | undefined;
  /** Where a frame goes, by its place in the plan's frames. */
  pathOf(index: number): string;
}

export interface Plan {
  readonly inputs: readonly { readonly path: string; readonly shots: readonly Shot[] }[];
  readonly format: OutputFormat;
  /** Whether each frame has a file of its own. */
  readonly numbered: boolean;
  readonly frameCount: number;
  readonly fps: number;
  /** Seconds for a model's full turn. */
  readonly turntable: number | undefined;
  times(): Iterable<number>;
}

function refuse(place: string, problem: string, fix: string): never {
  throw new InputError({ place, problem, fix });
}

export function planOutputs(allInputs: readonly string[], flags: RenderFlags): Plan {
  const { fps = DEFAULT_FPS, time = 0, shard, view: views = [undefined] } = flags;
  const frames = flags.frames ?? (flags.turntable ? Math.ceil(TURNTABLE_SECONDS * fps) : undefined);
  if (frames === undefined && flags.fps) refuse('--fps', 'there is only one frame', 'Add --frames');
  if (frames === undefined && shard && shard.count > 1 && allInputs.length === 1) {
    refuse('--shard', 'there is only one picture to share', 'Add --frames, or cut the picture up with --region');
  }
  if (frames !== undefined && frames > LIMITS.frames) {
    refuse('--fps', `the turn would take more than the limit of ${LIMITS.frames} frames`, 'Lower it');
  }
  const [first, end] = frames === undefined ? [0, 1] : shareOf(frames, shard);
  const template = templateOf(flags, allInputs.length > 1, views.length > 1, frames !== undefined);
  const numbered = FRAME_NUMBER.test(template);
  const format = formatOf(template, flags, frames !== undefined && !numbered);
  if (template === STANDARD_OUTPUT && format !== 'raw' && allInputs.length * views.length > 1) {
    refuse('--output', 'standard output takes just one PNG', 'Name a folder, or add --format raw');
  }

  const inputs = allInputs.map((path) => ({
    path,
    shots: views.map((view) => ({
      view,
      pathOf: (index: number) =>
        template.replaceAll(PLACEHOLDERS, (placeholder, digits?: string) => {
          if (digits !== undefined) return String(first + index).padStart(Number(digits), '0');
          return placeholder === '{name}' ? nameOf(path) : (view ?? 'default');
        }),
    })),
  }));
  return {
    inputs: frames === undefined ? inputs.slice(...shareOf(inputs.length, shard)) : inputs,
    format,
    numbered,
    frameCount: end - first,
    fps,
    turntable: flags.turntable ? frames! / fps : undefined,
    *times() {
      for (let frame = first; frame < end; frame++) yield time + frame / fps;
    },
  };
}

/** `levels/one.scene.json` is named `one`. */
const nameOf = (path: string): string => basename(path, extname(path)).replace(/\.scene$/i, '');

/** The output's path, with a folder's files spelled out. */
function templateOf(
  { output, format }: RenderFlags,
  manyInputs: boolean,
  manyViews: boolean,
  animated: boolean,
): string {
  if (output === STANDARD_OUTPUT) return output;
  if (output === '') refuse('--output', 'the path is empty', 'Name a file or a folder');
  const isBare = extname(output) === '' && output.search(PLACEHOLDERS) < 0;
  if (!/[/\\]$/.test(output) && !isFolder(output) && !(isBare && (manyInputs || manyViews))) return output;
  const frame = animated && (format ?? 'png') === 'png' ? '-%04d' : '';
  return join(output, `{name}${manyViews ? '-{view}' : ''}${frame}${format === 'raw' ? '.rgba' : '.png'}`);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function formatOf(template: string, { format }: RenderFlags, framesShareFile: boolean): OutputFormat {
  if (format === 'png' && framesShareFile) refuse('--output', 'each frame needs a name of its own', 'Put %04d in it');
  if (format === 'apng' && FRAME_NUMBER.test(template))
    refuse('--output', 'an APNG is one file', 'Take the frame number out');
  if (format) return format;
  if (template === STANDARD_OUTPUT) return framesShareFile ? 'raw' : 'png';
  const extension = extname(template).toLowerCase();
  const named =
    FORMATS_BY_EXTENSION[extension] ??
    refuse('--output', `${extension} files cannot be written`, 'End the name in .png');
  return named === 'raw' ? named : framesShareFile ? 'apng' : 'png';
}

/** Every file that the plan writes, with the input that it shows. */
export function* outputsOf({ inputs, numbered, frameCount }: Plan): Generator<{ input: string; path: string }> {
  for (const { path: input, shots } of inputs) {
    for (const shot of shots) {
      for (let index = 0; index < (numbered ? frameCount : 1); index++) {
        const path = shot.pathOf(index);
        if (path !== STANDARD_OUTPUT) yield { input: shots.length > 1 ? `${input} (${shot.view})` : input, path };
      }
    }
  }
}
