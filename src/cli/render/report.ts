import type { Fault, InputError } from '../../errors.ts';
import type { FrameStats } from '../../renderer/frame.ts';
import { ExitStatus } from '../exit-status.ts';
import { printError, printWarning, standardOutput } from '../messages.ts';
import type { RenderFlags } from './flags.ts';
import { STANDARD_OUTPUT } from './plan.ts';

export interface Written {
  readonly input: string;
  /** The first file, where each frame has one. */
  readonly output: string;
  readonly width: number;
  readonly height: number;
  readonly frames: number;
  /** Summed over the frames, and over the bands of a large picture. */
  readonly stats: FrameStats;
}

type Message = Fault & { readonly message: string };

/** What `render` tells its user, as text or as one JSON document. */
export class Report {
  readonly #flags: RenderFlags;
  readonly #pictures: Written[] = [];
  readonly #warnings = new Map<string, Message>();
  readonly #errors: Message[] = [];

  constructor(flags: RenderFlags) {
    this.#flags = flags;
  }

  readonly warn = ({ message, fault }: InputError): void => {
    if (!this.#warnings.has(message)) printWarning(message);
    this.#warnings.set(message, { message, ...fault });
  };

  fail({ message, fault }: InputError): void {
    printError(message);
    this.#errors.push({ message, ...fault });
  }

  add(picture: Written): void {
    this.#pictures.push(picture);
    if (this.#flags.stats && !this.#flags.json) this.#print(describe(picture));
  }

  finish(): void {
    if (this.#errors.length > 0) process.exitCode = ExitStatus.badInput;
    if (!this.#flags.json) return;
    this.#print(
      JSON.stringify(
        { pictures: this.#pictures, warnings: [...this.#warnings.values()], errors: this.#errors },
        null,
        2,
      ),
    );
  }

  #print(text: string): void {
    (this.#flags.output === STANDARD_OUTPUT ? process.stderr : standardOutput()).write(`${text}\n`);
  }
}

export function addStats(total: FrameStats | undefined, part: FrameStats): FrameStats {
  const sum = <T extends object>(a: T | undefined, b: T): T =>
    Object.fromEntries(
      Object.entries(b).map(([key, value]) => [
        key,
        typeof value === 'number' ? value + Number(a?.[key as keyof T] ?? 0) : value,
      ]),
    ) as T;
  return {
    ...sum(total, part),
    threads: Math.max(total?.threads ?? 0, part.threads),
    milliseconds: sum(total?.milliseconds, part.milliseconds),
  };
}

function describe({ input, output, width, height, frames, stats }: Written): string {
  const times = Object.entries(stats.milliseconds).map(([stage, time]) => `${stage} ${time.toFixed(1)}`);
  return [
    `${input} → ${output}: ${width}×${height}${frames > 1 ? `, sums over ${frames} frames` : ''}`,
    `  objects       ${stats.objectsDrawn} drawn, ${stats.objectsCulled} culled`,
    `  tiles         ${stats.tilesDrawn} drawn, ${stats.tilesCulled} culled`,
    `  draw calls    ${stats.drawCalls}`,
    `  triangles     ${stats.triangles}`,
    `  threads       ${stats.threads}`,
    `  milliseconds  ${times.join(', ')}`,
  ].join('\n');
}
