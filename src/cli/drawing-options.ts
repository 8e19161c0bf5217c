// The options that say how a scene is drawn, for every command that draws one.
import type { Command } from 'commander';
import { SAMPLE_COUNTS } from '../scene/scene.ts';
import { collect, oneOf, parseThreads } from './options.ts';

export const addThreadsOption = (command: Command): Command =>
  command.option('--threads <count>', 'threads to draw on (default: one for each core)', parseThreads);

export const addDrawingOptions = (command: Command): Command =>
  addThreadsOption(
    command
      .option(
        '--samples <count>',
        `samples a pixel, for anti-aliasing: ${SAMPLE_COUNTS.join(', ')}`,
        oneOf(SAMPLE_COUNTS),
      )
      .option('--hide-layer <name>', 'leave out a layer or an object; repeats', collect),
  );
