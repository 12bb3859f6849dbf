import type { Game, League, LeagueClient, Player } from '../../client/index.js';
import { lookupName } from '../../domain/players/names.js';
import { findPlayer, isExternalId } from '../find-player.js';
import { askNewName, openGamesOf, stakeText, type Table } from '../seating.js';
import { say } from '../terminal.js';
import { counted } from '../wording.js';
import { askSeats, openGame, type Terms } from './terms.js';

interface Entrant {
  name: string;
  /** Left out for a name that is not on the board yet. */
  player?: Player;
}

async function askEntrants({ league, keyboard }: Table, state: League, bid: number): Promise<Entrant[]> {
  const seats = await askSeats(keyboard);
  const entrants: Entrant[] = [];
  while (entrants.length < seats) {
    const typed = await askNewName(keyboard, `Enter the name for player #${entrants.length + 1}: `);
    const player = await findPlayer(league, typed);
    const name = isExternalId(typed) ? player?.name : typed;
    if (name === undefined) {
      say('No such player found.');
    } else if (entrants.some((entrant) => lookupName(entrant.name) === lookupName(name))) {
      say(`${name} is already playing!`);
    } else if ((player?.points ?? state.startingPoints) < bid) {
      say(`${name} does not have enough points to play!`);
    } else {
      entrants.push({ name, player });
    }
  }
  return entrants;
}

/** A waiting game counts too: it is what remains when seating was cut short. */
async function unfinishedGames(league: LeagueClient, entrants: Entrant[]): Promise<Game[]> {
  const ids = entrants.flatMap(({ player }) => (player ? [player.id] : []));
  const games = (await Promise.all(ids.map((id) => openGamesOf(league, id)))).flat();
  const theirs = games.filter(({ kind, capacity, seats }) => {
    const remaining = seats.filter(({ forfeited, playerId }) => !forfeited || ids.includes(playerId));
    const size = capacity - seats.length + remaining.length;
    return (
      kind === 'word-zap' &&
      size === entrants.length &&
      remaining.every((seat) => ids.includes(seat.playerId))
    );
  });
  return [...new Map(theirs.map((game) => [game.id, game])).values()];
}

async function playerIdOf(league: LeagueClient, entrant: Entrant): Promise<string> {
  entrant.player ??= await league.addPlayer(entrant.name);
  return entrant.player.id;
}

async function fillSeats(league: LeagueClient, opened: Game, entrants: Entrant[]): Promise<Game> {
  let game = opened;
  try {
    for (const entrant of entrants) {
      const playerId = await playerIdOf(league, entrant);
      if (game.seats.some((seat) => seat.playerId === playerId)) continue;
      game = await league.joinGame(game.id, { playerId });
    }
    return game;
  } catch (error) {
    // An opener who leaves frees every bid. Turn 0 keeps this from forfeiting a game that did begin.
    await league.resign(game.id, { playerId: game.seats[0]?.playerId, turn: 0 }).catch(() => undefined);
    throw error;
  }
}

/** Asks who plays, and seats them all. Nothing is stored until the last name is in. */
export async function seatEveryone(table: Table, state: League, terms: Terms): Promise<Game> {
  const { league, keyboard } = table;
  const entrants = await askEntrants(table, state, terms.bid);
  for (const game of await unfinishedGames(league, entrants)) {
    say(`You have an unfinished game ${stakeText(game)}.`);
    if (await keyboard.confirm('Continue it')) return fillSeats(league, game, entrants);
  }

  for (const { name, player } of entrants) {
    const available = player?.available ?? state.startingPoints;
    if (available >= terms.bid) continue;
    throw new Error(`Open games leave ${name} only ${counted(available, 'point')}. Finish one, or bid less.`);
  }
  const opener = await playerIdOf(league, entrants[0] as Entrant);
  return fillSeats(league, await openGame(league, opener, entrants.length, terms), entrants);
}
