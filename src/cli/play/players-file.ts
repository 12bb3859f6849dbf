import { readdir } from 'node:fs/promises';
import { isRefusal, type League, type LeagueClient } from '../../client/index.js';
import { playersTxtEntry } from '../../formats/players-txt.js';
import { type Connection, mayOrganise } from '../connection.js';
import { causesOf } from '../failure.js';
import { readPlayerBytes, saveText, textOf } from '../files.js';
import { note } from '../terminal.js';
import { withFlags } from '../wording.js';

const INPUT = 'players.txt';
const OUTPUT = 'output.txt';

/** With `file-ignored`, the league goes on from its history, and the file holds something else. */
export type Loaded = 'loaded' | 'file-ignored' | 'failed';

async function findInput(): Promise<string | undefined> {
  const names = (await readdir('.')).filter((name) => name.toLowerCase() === INPUT);
  return names.includes(INPUT) ? INPUT : names.sort()[0];
}

async function hasHadPlayers(league: LeagueClient, { players }: League): Promise<boolean> {
  if (players > 0) return true;
  const pages = await Promise.all(
    (['PlayerAdded', 'PlayerImported'] as const).map((type) => league.events({ type, limit: 1 })),
  );
  return pages.some(({ items }) => items.length > 0);
}

async function importInput(league: LeagueClient): Promise<void> {
  const name = await findInput();
  if (name === undefined) throw new Error(`There is no ${INPUT} in this folder, so the league starts empty.`);
  const { warnings } = await league.importPlayers(await readPlayerBytes(name));
  for (const { line, message } of warnings) note(`Warning: ${name}, line ${line}: ${withFlags(message)}`);
}

/** In any order: a board is sorted, and a file need not be. */
function sortedEntries(board: string): string {
  return (board.match(/[^\n]*\n[^\n]*\n/g) ?? []).sort().join('');
}

/** Whether the file holds the players that the league has now, or those that it first imported. */
async function holdsLeague(name: string, league: LeagueClient, { startingPoints }: League): Promise<boolean> {
  const { readPlayerFile } = await import('../../formats/player-file/index.js');
  const file = await readPlayerBytes(name)
    .then((bytes) => readPlayerFile(bytes))
    .catch(() => undefined);
  if (!file) return false;
  const entries = file.players.map((player) =>
    playersTxtEntry({ ...player, points: player.points ?? startingPoints }),
  );
  const wanted = entries.sort().join('');
  const isBoardAt = async (at?: number): Promise<boolean> =>
    sortedEntries(await (await league.exportBoard({ format: 'players.txt', at })).text()) === wanted;
  const [imported] = (await league.events({ type: 'PlayerImported', limit: 1 })).items;
  return (imported !== undefined && (await isBoardAt(imported.commandEnd))) || isBoardAt();
}

async function resume(connection: Connection, state: League): Promise<Loaded> {
  const { league, me } = connection;
  if (!mayOrganise(connection)) return 'loaded';
  const otherwise = me?.role === 'admin' ? ' --fresh starts a new league from it.' : '';
  note(`The league ${league.slug} goes on from its history, so ${INPUT} was not read.${otherwise}`);
  const name = await findInput().catch(() => undefined);
  return name === undefined || (await holdsLeague(name, league, state)) ? 'loaded' : 'file-ignored';
}

/** Gives the league its players, from its own history or from the file. */
export async function loadPlayers(connection: Connection, state: League): Promise<Loaded> {
  const { league } = connection;
  if (await hasHadPlayers(league, state)) return resume(connection, state);
  try {
    if (!mayOrganise(connection))
      throw new Error('The league has no players yet. An organiser can add them.');
    await importInput(league);
    return 'loaded';
  } catch (error) {
    if (isRefusal(error, 'unreachable', 'unavailable')) throw error;
    for (const line of causesOf(error)) note(line);
    if (isRefusal(error, 'invalid-file')) {
      note(
        `Mend the file and play again, or see what playledger import --league ${league.slug} can do with it.`,
      );
    }
    return 'failed';
  }
}

export async function savePlayers(league: LeagueClient): Promise<boolean> {
  try {
    await saveText(OUTPUT, textOf(await league.exportBoard({ format: 'players.txt' })));
    return true;
  } catch (error) {
    for (const line of causesOf(error)) note(line);
    return false;
  }
}
