#!/usr/bin/env node
// Importing a built-in module costs more than asking for it.
process.getBuiltinModule('node:module').enableCompileCache();
await import('../dist/cli.js');
