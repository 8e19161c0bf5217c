import { InvalidArgumentError, type Command } from 'commander';
import { DEFAULT_OUTPUT } from '../golden/paths.ts';
import { addThreadsOption } from './drawing-options.ts';
import { parseShard } from './options.ts';
import { addToleranceOptions } from './tolerance-options.ts';

const EXAMPLES = `
Examples:
  ckrender test scenes --update          record scenes/__goldens__/NAME.png for each scenes/NAME.scene.json
  ckrender test scenes maps/level.tmx    check a folder of scenes, and a map
  ckrender test scenes --shard 2/4 --junit results.xml`;

/** So that a report whose name was left out cannot take a scene's, and replace it. */
const endingIn =
  (extension: string) =>
  (path: string): string => {
    if (path.toLowerCase().endsWith(extension)) return path;
    throw new InvalidArgumentError(`Give a file name that ends in ${extension}.`);
  };

export function addTestCommand(program: Command): void {
  const command = program
    .command('test')
    .description('render scenes and compare each with its golden picture')
    .argument('[paths...]', 'inputs, and folders to search for *.scene.{json,ts,js}', ['.'])
    .option('-u, --update', 'record the goldens that are missing or differ')
    .option('--prune', 'remove the goldens that no scene owns')
    .option('--filter <text>', 'only the scenes whose path has this text')
    .option('--shard <i/n>', 'only the Ith of N shares of the scenes', parseShard);
  addToleranceOptions(command)
    .option('-o, --output <folder>', 'where the report and the pictures of failures go', DEFAULT_OUTPUT)
    .option('--report <file>', 'write the HTML report here, even if all goldens pass', endingIn('.html'))
    .option('--junit <file>', 'write the results as JUnit XML', endingIn('.xml'))
    .option('--json', 'print the results as JSON');
  addThreadsOption(command)
    .option('--root <folder>', 'let no scene read a file outside this folder, and run no scene module')
    .addHelpText('after', EXAMPLES)
    .action(async (paths, flags) => (await import('./test/test-scenes.ts')).testScenes(paths, flags));
}
