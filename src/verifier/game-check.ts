import type { Context } from '../domain/command.js';
import { type NewEvent, stampOf } from '../domain/event.js';
import { evolve, upcast } from '../domain/events.js';
import { differingField } from '../domain/fields.js';
import type { GameSet } from '../domain/games/game-set.js';
import { makeMove } from '../domain/games/moves.js';
import { turnGiven } from '../domain/games/notation.js';
import { stateOfOneGame } from '../domain/games/one-game.js';
import { settleIfOver } from '../domain/games/settlement.js';
import { agreedTerms } from '../domain/games/terms.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { type Game, gameOf, type LeagueState } from '../domain/state.js';
import { drawsOf } from '../proofs/node/draws.js';
import { difference } from './problems.js';

/** What the rules give in an event's place. An event in which a game's module has no say is taken as it is. */
function decidedAgain(
  state: LeagueState,
  event: LedgerEvent,
  { id, bid }: Game,
  context: Context,
): NewEvent | undefined {
  if (event.type === 'GameOpened') {
    const seats = event.data.seats > 1 ? event.data.seats : undefined;
    const { terms } = agreedTerms({ ...event.data, bid, seats }, context);
    return { ...event, data: { ...event.data, terms } };
  }
  if (event.type === 'TurnGiven') return turnGiven(gameOf(state, id), context);
  if (event.type === 'MoveMade') {
    const [made] = makeMove.decide(state, { ...event.data, type: 'MakeMove' }, context);
    return made;
  }
  if (event.type !== 'GamePlayed' || event.data.cut) return event;
  const [played] = settleIfOver(state, id, { ...context, replay: { next: event } });
  return played;
}

/** Plays a finished game of one's own again, as far as `events` go. Says where the rules first disagree, if they do. */
export function disagreementIn(
  finished: Game | undefined,
  events: readonly LedgerEvent[],
  games: GameSet,
): string | undefined {
  const seed = finished?.seed;
  if (!finished || seed === undefined) return undefined;
  const draw = drawsOf(finished, seed);
  const context: Context = {
    actor: 'system',
    // The time lies before every deadline, since those are not the module's to judge.
    nowMs: -Infinity,
    games,
    chance: (_game, fields) => fields(draw),
    seedOf: () => seed,
  };
  const state = stateOfOneGame();
  for (const event of events.map(upcast)) {
    const where = `event ${event.position}, ${event.type},`;
    try {
      const expected = decidedAgain(state, event, finished, context);
      if (!expected) return `${where} ends a game that the module plays on.`;
      const field = differingField(expected.data, event.data);
      if (field) return `${where} ${difference(expected.data, event.data, field)}, which the module gives.`;
    } catch (error) {
      return `${where} is refused by the module: ${(error as Error).message}`;
    }
    evolve(state, event, stampOf(event));
  }
  return undefined;
}
