// Makes Node import a scene module the same way wherever it lies: in any type of project, or in none.
import { existsSync } from 'node:fs';
import { registerHooks, type LoadHookSync, type ResolveHookSync } from 'node:module';
import { extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** A query that marks the files of one load. Node's cache is by URL, so each load reads them afresh. */
const TAG = 'ckrender-load';

const OWN_ENTRIES = new Map([
  ['ckrender', 'index'],
  ['ckrender/shader', 'shader'],
]);

/** What TypeScript users leave off an import, or write in place of `.ts`. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/$/, ''],
  [/\.(m?)js$/, '.$1ts'],
  [/$/, '.ts'],
  [/$/, '.js'],
  [/\/?$/, '/index.ts'],
];

const MODULE_SYNTAX = /^\s*(?:import[\s{*'"]|export[\s{*])/m;

/** For each load under way, who hears of its files. */
const listeners = new Map<string, (path: string) => void>();
let loads = 0;

export const tagOf = (url: string | undefined): string | null => (url && URL.parse(url)?.searchParams.get(TAG)) || null;

const resolve: ResolveHookSync = (specifier, context, next) => {
  const entry = OWN_ENTRIES.get(specifier);
  if (entry) return next(fileURLToPath(new URL(`../${entry}${extname(import.meta.url)}`, import.meta.url)), context);

  const tag = tagOf(context.parentURL);
  if (tag === null || !specifier.startsWith('.') || !context.conditions.includes('import')) {
    return next(specifier, context);
  }
  const spellings = RESPELLINGS.map(([from, to]) => new URL(specifier.replace(from, to), context.parentURL));
  const url = spellings.find((spelling) => extname(spelling.pathname) && existsSync(spelling)) ?? spellings[0];
  listeners.get(tag)?.(fileURLToPath(url));
  url.searchParams.set(TAG, tag);
  return next(url.href, context);
};

/** Goes by a file's syntax, and not by the `type` of the project around it. */
const load: LoadHookSync = (url, context, next) => {
  const extension = tagOf(url) && extname(new URL(url).pathname);
  if (extension !== '.ts' && extension !== '.js') return next(url, context);
  const language = extension === '.ts' ? '-typescript' : '';
  const loaded = next(url, { ...context, format: `module${language}` });
  const source = typeof loaded.source === 'string' ? loaded.source : new TextDecoder().decode(loaded.source);
  return MODULE_SYNTAX.test(source) ? loaded : next(url, { ...context, format: `commonjs${language}` });
};

/** Imports a file and the files beside it that it imports, as they are on disk now. `onFile` hears of those. */
export async function importAfresh(path: string, onFile?: (path: string) => void): Promise<{ default?: unknown }> {
  if (loads === 0) registerHooks({ resolve, load });
  const tag = String(++loads);
  if (onFile) listeners.set(tag, onFile);
  try {
    return await import(`${pathToFileURL(path).href}?${TAG}=${tag}`);
  } finally {
    listeners.delete(tag);
  }
}
