import type { Command } from 'commander';
import { addToleranceOptions } from './tolerance-options.ts';

export function addDiffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description('compare the pixels of two pictures')
    .argument('<expected>', 'a PNG, JPEG or WebP')
    .argument('<actual>', 'another')
    .option('-o, --output <file>', 'write a PNG that shows the changed pixels in red');
  addToleranceOptions(command)
    .option('--json', 'print the result as JSON')
    .action(async (expected, actual, flags) =>
      (await import('./test/diff-files.ts')).diffFiles(expected, actual, flags),
    );
}
