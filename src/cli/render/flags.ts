import type { RenderOptions } from '../../renderer/render-options.ts';
import type { InputFlags } from '../input-options.ts';
import type { Shard } from '../options.ts';

export const DEFAULT_FPS = 30;

export const OUTPUT_FORMATS = ['png', 'apng', 'raw'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** The options of `ckrender render`, as commander hands them over. */
export interface RenderFlags
  extends InputFlags, Pick<RenderOptions, 'scale' | 'region' | 'time' | 'mode' | 'samples' | 'culling'> {
  readonly output: string;
  readonly format?: OutputFormat;
  readonly hideLayer?: string[];
  readonly threads?: number;
  readonly stats?: boolean;
  readonly json?: boolean;
  readonly turntable?: boolean;
  readonly frames?: number;
  readonly fps?: number;
  readonly shard?: Shard;
}
