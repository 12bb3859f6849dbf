export default {
  testEnvironment: 'node',
  roots: ['<rootDir>/test'],
  // The long ones take whole browsers, servers of their own or thousands of requests. `npm run test:long` runs them.
  testMatch: ['**/*.test.ts', '!**/*.long.test.ts'],
  globalSetup: '<rootDir>/test/support/jest/global-setup.js',
  testRunner: '<rootDir>/test/support/jest/runner.js',
  testTimeout: 120_000,
  maxWorkers: 2,
  workerIdleMemoryLimit: '1500MB',
  // On a busy machine, a worker with nothing left open takes up to a second to go. The default is half that.
  workerGracefulExitTimeout: 3_000,
  // The runner loads the files, and compiles them.
  transform: {},
  injectGlobals: false,
};
