// Undoes the flag that bin/ckrender.js sets. With it, V8 would turn down the cached code of Node's own modules.
import { setFlagsFromString } from 'node:v8';

setFlagsFromString('--lazy');
