import type { Command } from 'commander';
import { LIMITS } from '../limits.ts';
import { RENDER_MODES } from '../scene/scene.ts';
import { addDrawingOptions } from './drawing-options.ts';
import { addInputOptions, VIEW_GROUP } from './input-options.ts';
import { integerBetween, oneOf, parseNumber, parsePositive, parseRegion, parseShard, parseSize } from './options.ts';
import { DEFAULT_FPS, OUTPUT_FORMATS } from './render/flags.ts';
import { renderInputs } from './render/render-inputs.ts';

const EXAMPLES = `
Examples:
  ckrender render world.scene.json -o world.png --time 1.5
  ckrender render level.tmx -o level.png --fit 1024
  ckrender render *.glb -o thumbnails/ --size 512x512
  ckrender render robot.glb --view front,left,top -o robot-{view}.png
  ckrender render robot.glb --turntable --frames 90 -o turning.png
  ckrender render game.scene.ts --frames 600 --fps 60 --shard 1/4 -o frames/%04d.png
  ckrender render world.scene.json --size 1280x720 --frames 300 -o - |
    ffmpeg -f rawvideo -pix_fmt rgba -s 1280x720 -r 30 -i - world.mp4`;

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .summary('render scenes, maps and models to PNG')
    .description('Renders scene files, scene modules, Tiled maps, and glTF and OBJ models.')
    .argument('<inputs...>', 'the files to render')
    .requiredOption(
      '-o, --output <path>',
      'a file, a folder, or - for standard output; may hold {name}, {view} and %04d',
    )
    .option('--size <WxH>', 'the viewport: a 2D camera shows more or less of the world', parseSize)
    .option('--scale <factor>', 'the same view in more or fewer pixels', parsePositive)
    .option('--region <X,Y,W,H>', 'only this part of the picture, from its top left', parseRegion)
    .option('--time <seconds>', 'the moment to show (default: 0)', parseNumber)
    .option('--mode <mode>', RENDER_MODES.join(', '), oneOf(RENDER_MODES))
    .option('--background <colour>', 'a CSS name, hex, rgb() or hsl(), or transparent');
  addDrawingOptions(command)
    .option('--no-culling', 'draw what is out of view too, which gives the same pixels')
    .option('--stats', 'print what was drawn and culled, and the time of each stage')
    .option('--json', 'print the outputs, statistics, warnings and errors as JSON');
  addInputOptions(command);
  command
    .optionsGroup(VIEW_GROUP)
    .option('--turntable', 'turn the model once over the frames')
    .optionsGroup('Animation:')
    .option(
      '--frames <count>',
      'render frames 0 to count - 1, frame n at time n / fps',
      integerBetween(1, LIMITS.frames),
    )
    .option('--fps <rate>', `frames a second (default: ${DEFAULT_FPS})`, parsePositive)
    .option('--shard <I/N>', 'only the Ith of N shares of the frames, or else of the inputs', parseShard)
    .option('--format <format>', `${OUTPUT_FORMATS.join(', ')} (default: by the output's name)`, oneOf(OUTPUT_FORMATS))
    .addHelpText('after', EXAMPLES)
    .action((inputs: string[]) => renderInputs(inputs, command));
}
