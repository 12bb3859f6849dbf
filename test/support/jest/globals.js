// What `@jest/globals` gives outside Jest's sandbox. Its `jest` mocks functions and properties, not modules or timers.
export const { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, jest, test } =
  globalThis.jestGlobals;
