import { type Game, isRefusal, type LeagueClient } from '../client/index.js';
import { GAMES_WITHOUT_WORDS } from '../domain/games/built-in/index.js';
import { LIMITS } from '../domain/limits.js';
import { nameFault, tidyName } from '../domain/players/names.js';
import { titleOf } from '../domain/wording.js';
import type { Keyboard } from './keyboard.js';
import { note, say } from './terminal.js';
import { counted, instantText } from './wording.js';

/** What both terminal games play with. */
export interface Table {
  league: LeagueClient;
  keyboard: Keyboard;
}

export function gameTitle(kind: string): string {
  return titleOf(kind, GAMES_WITHOUT_WORDS.titles);
}

export async function askNewName(keyboard: Keyboard, question: string): Promise<string> {
  for (;;) {
    const name = tidyName(await keyboard.ask(question));
    const fault = nameFault(name);
    if (!fault) return name;
    say(`A name ${fault}.`);
  }
}

export async function openGamesOf(league: LeagueClient, playerId: string): Promise<Game[]> {
  const pages = await Promise.all(
    (['playing', 'waiting'] as const).map((status) =>
      league.games({ playerId, status, limit: LIMITS.openGamesPerPlayer }),
    ),
  );
  return pages.flatMap(({ items }) => items);
}

export function stakeText({ bid }: Game): string {
  return bid === 0 ? 'with no bid' : `for ${counted(bid, 'point')}`;
}

/** The game as it stands after a move, also when a deadline or another screen got there first. */
export async function afterMove(league: LeagueClient, game: Game, move: Promise<Game>): Promise<Game> {
  try {
    return await move;
  } catch (error) {
    if (!isRefusal(error, 'game-over', 'stale-turn', 'not-your-turn', 'not-seated')) throw error;
    note('That move came too late: the game had gone on, or its deadline had passed.');
    return league.game(game.id);
  }
}

export function noteLeftOpen(game: Game, wayBack: string): void {
  const held = game.bid === 0 ? '' : `, with its bid of ${counted(game.bid, 'point')} held`;
  const deadline = game.deadline === null ? '' : ` before ${instantText(game.deadline)}`;
  note(`An unfinished game of ${gameTitle(game.kind)} stays open${held}. To go on, ${wayBack}${deadline}.`);
}
