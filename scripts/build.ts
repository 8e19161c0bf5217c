// Builds dist/. Node takes half a millisecond to load a file, so the source is bundled into a few, along with the
// libraries that it imports from devDependencies. Those under dependencies stay outside.
import { execFileSync } from 'node:child_process';
import { globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join, posix, resolve } from 'node:path';
import { build, type OutputChunk, type OutputOptions, type Plugin } from 'rolldown';
import manifest from '../package.json' with { type: 'json' };
import { replaceFile } from '../src/image/replace-file.ts';
import { prebuiltKernels } from './prebuilt-kernels.ts';

process.chdir(join(import.meta.dirname, '..'));

const LIBRARY_ENTRIES = ['index', 'shader', 'vitest'];
/** The command has an entry for each format, which brings that format's code into the compile cache along with it. */
const FORMATS = {
  scene: 'formats/scene-file/index',
  gltf: 'formats/gltf/index',
  obj: 'formats/obj/index',
  tiled: 'load/tiled',
};
const UNBUNDLED = [...Object.keys(manifest.dependencies), 'vitest'];

/** Files that are always wanted together go in one chunk, with what they import. The first group that fits wins. */
const GROUPS = [
  { name: 'compile-lazily', test: /src.cli.compile-lazily\.ts$/ },
  {
    name: 'core',
    test: /src.(renderer.renderer|load.load-scene|scene.animation|engine.streaming|output.[\w-]+|image.(decode|png-reader))\.ts$/,
  },
  { name: 'validation', test: /node_modules.valibot|scene-file.(shapes|validate|locator)\.ts$/ },
  { name: 'tiled', test: /src.(load.tiled\.ts|formats.tiled.)/ },
  { name: 'shaders', test: /src.(shader\.ts|shaders.(effects|pbr).)/ },
  { name: 'command', test: /src.cli.(main|\w+-command)\.ts$/ },
];

/** Importing a module of Node's runs all of its lazy getters, which loads many more. Asking for it does not. */
const builtInsOnRequest: Plugin = {
  name: 'built-ins on request',
  renderChunk: (code) =>
    code.replaceAll(/^import (?:([\w$]+)(?:, )?)?(\{[^}]*\})? from ("node:[\w/]+");$/gm, (_, whole, parts, name) =>
      [whole, parts?.replaceAll(' as ', ': ')]
        .flatMap((binding) => (binding ? `const ${binding} = globalThis.process.getBuiltinModule(${name});` : []))
        .join(' '),
    ),
};

/** Commander imports child_process, and with it the network's modules, for subcommands that are other programs. */
const spawnOnRequest: Plugin = {
  name: 'spawn on request',
  transform: (code) =>
    code.replace(
      "import childProcess from 'node:child_process';",
      "const childProcess = { spawn: (...all) => process.getBuiltinModule('node:child_process').spawn(...all) };",
    ),
};

/** V8 holds a file with any other character at two bytes each, which it must first convert. */
const asciiOnly: Plugin = {
  name: 'ASCII only',
  generateBundle(_, files) {
    const escaped = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const file of Object.values(files))
      if (file.type === 'chunk') file.code = file.code.replaceAll(/[\x80-\uffff]/g, escaped);
  },
};

const commandEntries: Plugin = {
  name: 'command entries',
  resolveId: (id) => (id.startsWith('command:') ? id : undefined),
  load(id) {
    if (!id.startsWith('command:')) return undefined;
    const [first, format, main] = ['cli/compile-lazily', id.slice('command:'.length), 'cli/main'].map((file) =>
      JSON.stringify(resolve('src', `${file}.ts`)),
    );
    return `import ${first}; import ${format}; export { main } from ${main};`;
  },
};

async function bundle(input: Record<string, string>, codeSplitting: OutputOptions['codeSplitting']) {
  const { output } = await build({
    input,
    external: (id) => isBuiltin(id) || UNBUNDLED.some((name) => id === name || id.startsWith(`${name}/`)),
    platform: 'node',
    plugins: [prebuiltKernels, commandEntries, builtInsOnRequest, spawnOnRequest, asciiOnly],
    checks: { ineffectiveDynamicImport: false },
    resolve: { mainFields: ['module', 'main'] },
    output: { chunkFileNames: 'chunks/[name].js', codeSplitting, minifyInternalExports: false, comments: false },
    write: false,
  });
  return output.filter((file) => file.type === 'chunk');
}

/** Chunks lie one folder deep, as most of the source does, and workers beside them, so relative URLs hold in both. */
async function bundleAll(): Promise<OutputChunk[]> {
  const library = Object.fromEntries(LIBRARY_ENTRIES.map((name) => [name, `src/${name}.ts`]));
  const commands = Object.fromEntries(
    Object.entries(FORMATS).map(([name, file]) => [`cli-${name}`, `command:${file}`]),
  );
  // A worker shares no object with the main thread, so each is one file with only what it uses.
  const workers = globSync('src/**/*worker.ts').map((path) =>
    bundle({ [`chunks/${basename(path, '.ts')}`]: path }, false),
  );
  return (await Promise.all([bundle({ ...library, ...commands }, { groups: GROUPS }), ...workers])).flat();
}

/** The declarations that the entries lead to, by path. */
function declarations(): Map<string, string> {
  const folder = mkdtempSync(join(tmpdir(), 'ckrender-types-'));
  const compiler = join('node_modules', 'typescript', 'bin', 'tsc');
  try {
    execFileSync(process.execPath, [compiler, '--noCheck', '--emitDeclarationOnly', '--outDir', folder], {
      stdio: 'inherit',
    });
    const texts = new Map<string, string>();
    const reached = new Set(LIBRARY_ENTRIES.map((name) => `${name}.d.ts`));
    for (const path of reached) {
      const text = readFileSync(join(folder, path), 'utf8').replaceAll(
        /(?<=['"])(\.[\w./-]+)\.ts(?=['"])/g,
        (_, stem) => {
          reached.add(posix.join(posix.dirname(path), `${stem}.d.ts`));
          return `${stem}.js`;
        },
      );
      texts.set(path, text);
    }
    return texts;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function bundledLicences(chunks: readonly OutputChunk[]): string {
  const modules = chunks.flatMap((chunk) => chunk.moduleIds.map((id) => id.replaceAll('\\', '/')));
  const packages = new Set(modules.flatMap((id) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const [licence] = globSync('[Ll][Ii][Cc][Ee][Nn]*', { cwd: folder });
    return `## ${name} ${version}\n\n${readFileSync(join(folder, licence), 'utf8').trim()}\n`;
  });
  return ['# Libraries bundled in ckrender\n', ...notices].join('\n');
}

const chunks = await bundleAll();
const files = new Map([
  ...chunks.map(({ fileName, code }) => [fileName, code] as const),
  ...declarations(),
  ['LICENSES.md', bundledLicences(chunks)],
]);

// Each file is replaced whole, so a command that runs meanwhile never meets a missing or half-written one.
await Promise.all(files.entries().map(([path, text]) => replaceFile(join('dist', path), text)));
const current = new Set(files.keys().map((path) => join('dist', path)));
for (const entry of globSync('dist/**/*.*')) if (!current.has(entry)) rmSync(entry, { force: true });
