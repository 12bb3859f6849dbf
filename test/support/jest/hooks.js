// Lets Node import TypeScript, compiled a file at a time and cached by its text.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import writeFileAtomic from 'write-file-atomic';

const require = createRequire(import.meta.url);
const TESTS = new URL('../..', import.meta.url).href;
const GLOBALS = new URL('globals.js', import.meta.url).href;
const OPTIONS = {
  ...require('../../../tsconfig.json').compilerOptions,
  module: 'esnext',
  rootDir: undefined,
  outDir: undefined,
  inlineSourceMap: true,
};
const COMPILER = JSON.stringify([require('typescript/package.json').version, OPTIONS]);
let cache;

export function initialize(cacheFolder) {
  cache = join(cacheFolder, 'typescript');
  mkdirSync(cache, { recursive: true });
}

export function resolve(specifier, context, next) {
  // The query names the test file, which so has helpers of its own, with their own state and hooks.
  const query = URL.parse(context.parentURL)?.search;
  if (specifier === '@jest/globals') return { url: GLOBALS + query, shortCircuit: true };
  if (!specifier.startsWith('.') || context.parentURL.includes('/node_modules/'))
    return next(specifier, context);
  const url = new URL(specifier.replace(/\.js$/, '.ts'), context.parentURL);
  if (!url.pathname.endsWith('.ts') || !existsSync(url)) return next(specifier, context);
  if (url.href.startsWith(TESTS) || query.endsWith('&own-source')) url.search = query;
  return { url: url.href, shortCircuit: true };
}

export function load(url, context, next) {
  if (!new URL(url).pathname.endsWith('.ts')) return next(url, context);
  const path = fileURLToPath(url);
  const [fileName, text] = [basename(path), readFileSync(path, 'utf8')];
  const compiled = join(
    cache,
    createHash('sha256')
      .update(COMPILER + fileName + text)
      .digest('hex'),
  );
  if (!existsSync(compiled)) {
    const { outputText } = require('typescript').transpileModule(text, {
      fileName,
      compilerOptions: OPTIONS,
    });
    writeFileAtomic.sync(compiled, outputText, { fsync: false });
  }
  return { format: 'module', source: readFileSync(compiled), shortCircuit: true };
}
