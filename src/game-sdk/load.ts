import { realpathSync, statSync } from 'node:fs';
import { register } from 'node:module';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { GameSet } from '../domain/games/game-set.js';
import { ownGames } from '../domain/games/own-games.js';
import { BUILT_IN_GAMES } from '../formats/dictionaries.js';

let isHooked = false;

function urlOf(file: string): string {
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) return pathToFileURL(realpathSync(file)).href;
  throw new Error(`Cannot load the game in ${file}: there is no such file.`);
}

/** The line of a game's file from which an error came, such as "pig.js:12". */
export function placeIn(file: string, error: unknown): string | undefined {
  const [, after] = (error instanceof Error && error.stack?.split(`${urlOf(file)}:`)) || [];
  return after && `${file}:${parseInt(after, 10)}`;
}

export async function importModule(file: string): Promise<Record<string, unknown>> {
  const url = urlOf(file);
  if (!isHooked) register('./resolve-hook.js', import.meta.url);
  isHooked = true;
  try {
    return (await import(url)) as Record<string, unknown>;
  } catch (cause) {
    const place = placeIn(file, cause);
    // Node keeps the line of a syntax error to itself.
    const way =
      !place && cause instanceof SyntaxError
        ? `. To see where, run: node --input-type=module --check < ${file}`
        : '';
    throw new Error(`Cannot load the game in ${place ?? file}: ${String(cause)}${way}`, { cause });
  }
}

/** The built-in games, and those of these modules. It runs their code. */
export async function loadGames(files: readonly string[]): Promise<GameSet> {
  let games = BUILT_IN_GAMES;
  for (const file of new Map(files.map((each) => [urlOf(each), each])).values()) {
    const own = ownGames((await importModule(file)).default, basename(file));
    try {
      games = games.with(own);
    } catch (cause) {
      throw new Error(`Cannot use the game in ${file}: ${(cause as Error).message}`, { cause });
    }
  }
  return games;
}
