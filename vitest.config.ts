import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^snaplab\/strategy$/, replacement: source('./src/strategy.ts') },
      { find: /^snaplab\/rules$/, replacement: source('./src/rules.ts') },
      { find: /^snaplab$/, replacement: source('./src/index.ts') },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    tags: [{ name: 'slow', description: 'Calibration, large samples and killed processes: `npm run test:slow`.' }],
    maxWorkers: '100%',
    // Only a guard against hangs: no test asserts how long anything takes.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
