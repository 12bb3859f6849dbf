import config from './jest.config.js';

export default { ...config, testMatch: ['**/*.long.test.ts'] };
