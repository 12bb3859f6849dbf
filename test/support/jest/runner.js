// Runs each test file with Jest's own framework, but loads it with Node's `import`, outside Jest's sandbox.
// A sandbox would load Nest and TypeORM and compile PGlite again for every file, which takes longer than most tests.
// So the files of one worker share src/ and the packages. Only what lies in test/ is loaded anew for each.
// A file that changes what src/ holds, as by adding a feature, says `@own-source` in a comment, and gets a copy.
import { readFileSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';
import circus from 'jest-circus/runner';

const require = createRequire(import.meta.url);
let filesRun = 0;

/** The framework keeps one file's tests and listeners, and forgets them only by being loaded again. */
function loadFramework(path) {
  delete require.cache[path];
  delete globalThis[Symbol.for('EVENT_HANDLERS')];
  return createRequire(path)(path);
}

export default async function runFile(globalConfig, config, sandbox, _runtime, path, sendToJest) {
  if (filesRun++ === 0) {
    register('./hooks.js', import.meta.url, { data: config.cacheDirectory });
    process.setSourceMapsEnabled(true);
  }
  // Jest's own knows only the source maps of what its sandbox loads.
  Error.prepareStackTrace = undefined;

  const jest = new sandbox.moduleMocker.constructor(globalThis);
  const query = `?file=${filesRun}${readFileSync(path, 'utf8').includes('@own-source') ? '&own-source' : ''}`;
  const runtime = {
    requireInternalModule: loadFramework,
    requireModule: require,
    unstable_shouldLoadAsEsm: () => true,
    unstable_importModule: (file) => import(pathToFileURL(file) + query),
    setGlobalsForRuntime: (globals) => (globalThis.jestGlobals = { ...globals, jest }),
    enterTestCode() {},
    leaveTestCode() {},
  };
  try {
    return await circus.default(globalConfig, config, { global: globalThis }, runtime, path, sendToJest);
  } finally {
    jest.restoreAllMocks();
  }
}
