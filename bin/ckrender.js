#!/usr/bin/env node
// Importing a built-in module costs more than asking for it.
const { enableCompileCache } = process.getBuiltinModule('node:module');
const { setFlagsFromString } = process.getBuiltinModule('node:v8');

// Node caches only the functions that are compiled along with their file, so have them all compiled then.
// The command's first module sets this back, before any other code runs.
if (enableCompileCache().directory) setFlagsFromString('--no-lazy');

// Every entry can read every format. Each has one of them loaded already.
const LIKELY = { gltf: /\.gl(?:b|tf)$/i, obj: /\.obj$/i, tiled: /\.(?:tm[xj]|world)$/i };
const format = Object.keys(LIKELY).find((name) => process.argv.some((argument) => LIKELY[name].test(argument)));
const { main } = await import(`../dist/cli-${format ?? 'scene'}.js`);
await main();
