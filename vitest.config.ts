import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**', 'test/package/**'],
    testTimeout: 120_000,
    // Node runs the source itself, as it does for users. Vite would rewrite the import of a scene module.
    server: { deps: { external: [/\/src\/.*\.ts$/, /\/dist\//] } },
  },
});
