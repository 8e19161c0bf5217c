// The command, run from the source.
import { main } from '../../src/cli/main.ts';

await main();
