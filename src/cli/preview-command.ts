import { once } from 'node:events';
import type { Command } from 'commander';
import type { PreviewOptions } from '../preview/server.ts';
import { addDrawingOptions } from './drawing-options.ts';
import { addInputOptions, loadOptionsOf, type InputFlags } from './input-options.ts';
import { standardOutput } from './messages.ts';
import { integerBetween, parseSize } from './options.ts';

interface PreviewFlags extends InputFlags, Pick<PreviewOptions, 'port' | 'threads' | 'samples'> {
  readonly hideLayer?: readonly string[];
}

const EXAMPLES = `
Examples:
  ckrender preview game.scene.ts
  ckrender preview game.scene.ts --input walk.input.json
  ckrender preview level.tmx --size 1280x720 --port 8080`;

export function addPreviewCommand(program: Command): void {
  const command = program
    .command('preview')
    .summary('show a scene live in a browser, and play it')
    .description('Serves a page on 127.0.0.1 that shows the frames of a scene, and reloads it when a file changes.')
    .argument('<input>', 'a scene file, scene module, Tiled map or model')
    .option('--port <number>', 'the port to listen on (default: any that is free)', integerBetween(0, 65_535))
    .option('--size <WxH>', "the viewport (default: the scene's, up to 1920x1080)", parseSize);
  addDrawingOptions(command);
  addInputOptions(command);
  command.addHelpText('after', EXAMPLES).action(async (input: string, flags: PreviewFlags) => {
    const { startPreview } = await import('../preview/server.ts');
    const { port, threads, size, samples, hideLayer: hideLayers } = flags;
    const options = { port, threads, size, samples, hideLayers, load: loadOptionsOf(flags) };
    await using preview = await startPreview(input, options);
    standardOutput().write(`Open ${preview.url} to see ${input}. Ctrl-C stops.\n`);
    await once(process, 'SIGINT');
  });
}
