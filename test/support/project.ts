import { join } from 'node:path';
import { scratchFolder, writeFiles } from './scratch.ts';

/** Writes files into a scratch folder whose name needs escaping in a URL. Gives the path of a name in it. */
export function project(files) {
  const folder = join(scratchFolder(), 'my gäme (1) #2');
  writeFiles(folder, files);
  return (name = '') => join(folder, name);
}
