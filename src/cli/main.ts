import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { InputError } from '../errors.ts';
import { addDiffCommand } from './diff-command.ts';
import { ExitStatus } from './exit-status.ts';
import { printError, standardOutput } from './messages.ts';
import { addPreviewCommand } from './preview-command.ts';
import { addRenderCommand } from './render-command.ts';
import { addTestCommand } from './test-command.ts';

const EXAMPLES = `
Examples:
  ckrender render world.scene.json -o world.png
  ckrender render robot.glb -o robot.png
  ckrender test scenes --update
  ckrender diff before.png after.png
  ckrender preview level.tmx

"ckrender COMMAND --help" lists a command's options.
Exit status: 0 success, 1 pictures differ or a golden is missing, 2 bad input or usage, 3 any other failure.`;

const program = new Command('ckrender')
  .description(`${manifest.description}.`)
  .version(manifest.version)
  .addHelpText('after', EXAMPLES)
  .showHelpAfterError('Add --help for the options and some examples.')
  .configureOutput({ writeOut: (text) => standardOutput().write(text) })
  .exitOverride();
for (const add of [addRenderCommand, addTestCommand, addDiffCommand, addPreviewCommand]) add(program);

/** Runs the command that the process's arguments name, and sets its exit status. */
export async function main(): Promise<void> {
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode && ExitStatus.badInput;
    else {
      printError(error instanceof InputError ? error.message : String((error as Error)?.stack ?? error));
      process.exitCode = error instanceof InputError ? ExitStatus.badInput : ExitStatus.failure;
    }
  }
}
