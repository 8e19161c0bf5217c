#!/usr/bin/env node
// Importing a built-in module costs more than asking for it.
const { enableCompileCache } = process.getBuiltinModule('node:module');
const { setFlagsFromString } = process.getBuiltinModule('node:v8');

// Node caches only the functions that are compiled along with their file, so have them all compiled then.
// The command's first module sets this back, before any other code runs.
if (enableCompileCache().directory) setFlagsFromString('--no-lazy');
await import('../dist/cli.js');
