// Node runs this for every import once a game is loaded, so that the game's folder needs nothing but the game.
import type { ResolveHook } from 'node:module';

const ENTRY = new URL('index.js', import.meta.url).href;
const LOADER = new URL('load.js', import.meta.url).href;

export const resolve: ResolveHook = async (specifier, context, next) => {
  if (specifier === 'playledger/game') return { url: ENTRY, shortCircuit: true };
  const found = await next(specifier, context);
  // A game is an ES module, whatever a package.json above it says.
  return context.parentURL === LOADER && found.url.endsWith('.js') ? { ...found, format: 'module' } : found;
};
