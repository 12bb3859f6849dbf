import quick, { LONG } from './jest.config.js';

export default { ...quick, testMatch: LONG };
