import { readdir } from 'node:fs/promises';
import { isRefusal, type League, type LeagueClient } from '../../client/index.js';
import { type Connection, mayOrganise } from '../connection.js';
import { causesOf } from '../failure.js';
import { readPlayerBytes, saveText, textOf } from '../files.js';
import { note } from '../terminal.js';
import { withFlags } from '../wording.js';

const INPUT = 'players.txt';
const OUTPUT = 'output.txt';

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

/** Says whether the league now has its players, from its own history or from the file. */
export async function loadPlayers(connection: Connection, state: League): Promise<boolean> {
  const { league, me } = connection;
  if (await hasHadPlayers(league, state)) {
    const otherwise = me?.role === 'admin' ? ' --fresh starts a new league from it.' : '';
    if (mayOrganise(connection)) {
      note(`The league ${league.slug} goes on from its history, so ${INPUT} was not read.${otherwise}`);
    }
    return true;
  }
  try {
    if (!mayOrganise(connection))
      throw new Error('The league has no players yet. An organiser can add them.');
    await importInput(league);
    return true;
  } catch (error) {
    if (isRefusal(error, 'unreachable', 'unavailable')) throw error;
    for (const line of causesOf(error)) note(line);
    if (isRefusal(error, 'invalid-file')) {
      note(
        `Mend the file and play again, or see what playledger import --league ${league.slug} can do with it.`,
      );
    }
    return false;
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
