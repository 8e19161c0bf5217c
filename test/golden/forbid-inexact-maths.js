// Preloaded into every thread, so that even a library's use of inexact maths fails.
import { INEXACT } from '../../lint/portable-maths.js';

for (const name of INEXACT) {
  Math[name] = () => {
    throw new Error(`Math.${name} was called`);
  };
}
