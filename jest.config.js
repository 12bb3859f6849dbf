export default {
  testEnvironment: 'node',
  roots: ['<rootDir>/test'],
  // The long ones take whole browsers, servers of their own or thousands of requests. `npm run test:long` runs them.
  testMatch: ['**/*.test.ts', '!**/*.long.test.ts'],
  globalSetup: '<rootDir>/test/support/global-setup.js',
  testTimeout: 120_000,
  maxWorkers: 2,
  workerIdleMemoryLimit: '1500MB',
  // On a busy machine, a worker with nothing left open takes up to a second to go. The default is half that.
  workerGracefulExitTimeout: 3_000,
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': ['ts-jest', { useESM: true, tsconfig: 'test/tsconfig.json' }],
    '/node_modules/.+\\.js$': '<rootDir>/test/support/to-commonjs.cjs',
  },
  // Fastify requires these ESM-only packages, which Node allows and Jest does not.
  transformIgnorePatterns: [
    '/node_modules/(?!.*(?:^|/|(?<=node_modules/))(?:cookie|content-disposition|path-to-regexp)/)',
  ],
};
