// How a game's play is written in the log: as `MoveMade` and `TurnGiven`, unless its definition names `events`.
import { Type } from '@sinclair/typebox';
import type { Context } from '../command.js';
import { defineEvent, type NewEvent, theGameAndPlayer } from '../event.js';
import { exactly, jsonObject, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { changeGame, type Game, type LoggedMove } from '../state.js';
import { listed, nameOf, oneLine } from '../wording.js';
import type { Draw, NamedEvents, Rules } from './game-definition.js';
import type { GameSet } from './game-set.js';
import { Referee, rulesOf } from './referee.js';
import { type Finish, finishOf, resultsByForfeit, type SeatResult, seatResults } from './results.js';
import { afterMove, playerIdsAt, seatOf, withToMove } from './turns.js';

export interface Notation {
  /** Whether the game's state rests on its seed. If it does not, a move is judged and shown without the seed. */
  needsSeed: boolean;
  /** The events that follow the taking of the last seat. */
  begin(game: Game, context: Context): NewEvent[];
  /** The event of a move, or a `Refusal` if the rules do not allow it. */
  move(game: Game, playerId: string, given: LoggedMove, context: Context): NewEvent;
  /** The events that follow a forfeit, in a game that goes on. */
  afterForfeit(game: Game, context: Context): NewEvent[];
  /** Each seat's result, once the moves have ended the game. */
  results(game: Game, context: Context): Finish[] | undefined;
  shownMove: NamedEvents['shownMove'];
  shownSeat?: NamedEvents['shownSeat'];
}

export function notationOf(games: GameSet, game: Pick<Game, 'kind' | 'rules'>): Notation {
  const rules = games.find(game);
  return rules?.events ? namedNotation(rules, rules.events) : STANDARD_NOTATION;
}

/** The players who may move next. With nobody, the game is over. */
const toMove = Type.Array(uuid, { maxItems: LIMITS.seats });

function seatsOf(game: Game, playerIds: readonly string[]): number[] {
  return playerIds.map((playerId) => seatOf(game, playerId));
}

/** Only a seat that still plays can be given the turn, whatever a replay has been told. */
function stillPlaying(game: Game, playerIds: readonly string[] = []): string[] {
  return game.seats.flatMap(({ playerId, forfeited }) =>
    playerIds.includes(playerId) && !forfeited ? playerId : [],
  );
}

export const MoveMade = defineEvent({
  type: 'MoveMade',
  shape: exactly({
    gameId: uuid,
    playerId: uuid,
    move: Type.Optional(jsonObject),
    sealed: Type.Optional(whole(0, LIMITS.legalMoves - 1)),
    outcome: Type.Optional(jsonObject),
    toMove,
  }),
  refers: theGameAndPlayer,
  evolve: (state, data, { atMs }) =>
    changeGame(state, data.gameId, (game) =>
      afterMove(game, seatOf(game, data.playerId), data, atMs, seatsOf(game, data.toMove)),
    ),
  sentence(data, page, position) {
    const { move, outcome } = data;
    const chance = outcome ? `, and chance gave ${JSON.stringify(outcome)}` : '';
    const plainly = (move ? `played ${JSON.stringify(move)}` : 'made a sealed move') + chance;
    return `${nameOf(data, page)} ${oneLine(page.phrases?.[position] ?? plainly)}.`;
  },
});

export const TurnGiven = defineEvent({
  type: 'TurnGiven',
  shape: exactly({ gameId: uuid, toMove }),
  refers: ({ gameId, toMove }) => ({ games: [gameId], players: toMove }),
  evolve: (state, data, { atMs }) =>
    changeGame(state, data.gameId, (game) => withToMove(game, seatsOf(game, data.toMove), atMs)),
  sentence: ({ toMove }, page) =>
    toMove.length === 0
      ? 'Nobody had a move left.'
      : `The turn went to ${listed(toMove.map((playerId) => nameOf({ playerId }, page)))}.`,
});

function refereeOf(game: Game, { games }: Context, draw: Draw): Referee {
  return new Referee(rulesOf(games, game), game, draw);
}

export function turnGiven(game: Game, context: Context): NewEvent {
  const given = context.chance<{ toMove?: string[] }>(game, (draw) => ({
    toMove: playerIdsAt(game, refereeOf(game, context, draw).toMove()),
  }));
  return TurnGiven.of({ gameId: game.id, toMove: stillPlaying(game, given.toMove) });
}

/** The log says who is to move, since only the game's rules and its seed could tell. */
const STANDARD_NOTATION: Notation = {
  needsSeed: true,
  begin: (game, context) => [turnGiven(game, context)],
  afterForfeit: (game, context) => [turnGiven(game, context)],
  move(game, playerId, given, context) {
    const seat = seatOf(game, playerId);
    const { move, sealed, outcome, toMove } = context.chance(game, (draw) => {
      const logged = refereeOf(game, context, draw).log(seat, given);
      const next = refereeOf(afterMove(game, seat, logged, context.nowMs), context, draw);
      return { ...logged, toMove: playerIdsAt(game, next.toMove()) };
    });
    return MoveMade.of({
      gameId: game.id,
      playerId,
      move,
      sealed,
      outcome,
      toMove: stillPlaying(game, toMove),
    });
  },
  results(game, context) {
    if (game.toMove.length > 0 && !resultsByForfeit(game)) return undefined;
    const { results } = context.chance<{ results?: SeatResult[] }>(game, (draw) => ({
      results: seatResults(game, refereeOf(game, context, draw).finishes()),
    }));
    return results?.map(finishOf) ?? [];
  },
  shownMove: ({ move, outcome }, playerId) => ({ playerId, move, outcome }),
};

/** Seats take turns and the state follows from the events alone, so only the deal and chance wait for the seed. */
function namedNotation(rules: Rules, events: NamedEvents): Notation {
  return {
    needsSeed: false,
    begin(game, context) {
      if (!events.dealEvent) return [];
      const deal = context.chance(game, (draw) => new Referee(rules, game, draw).deal());
      return [events.dealEvent(game.id, deal)];
    },
    afterForfeit: () => [],
    move(game, playerId, { move = {} }, context) {
      const seat = seatOf(game, playerId);
      new Referee(rules, game).check(seat, move);
      const outcome = context.chance(
        game,
        (draw) => new Referee(rules, game, draw).outcome(seat, move) ?? {},
      );
      return events.moveEvent({ gameId: game.id, playerId }, move, outcome);
    },
    results: (game) => new Referee(rules, game).finishes(),
    shownMove: events.shownMove,
    shownSeat: events.shownSeat?.bind(events),
  };
}
