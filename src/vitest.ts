// Importing `ckrender/vitest`, in a test or in `setupFiles`, adds the matcher and its type.
import { expect } from 'vitest';
import type { Tolerance } from './golden/compare.ts';
import { toMatchGolden } from './golden/matcher.ts';

declare module 'vitest' {
  interface Matchers<R, T> {
    /** Compares a frame, or the bytes of a PNG, with `__goldens__/TEST_FILE/NAME.png` beside the test file. */
    toMatchGolden(name: string, options?: Tolerance): Promise<void>;
  }
}

expect.extend({ toMatchGolden });
