import { Type } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent, theGame } from '../event.js';
import { exactly, instant, uuid, whole } from '../fields.js';
import { changed, changeGame, type Game, gameOf, isOpen, isOverdue, leagueOf } from '../state.js';
import { couldExtendWithoutSince } from '../upcasters/older-rules.js';
import { roughDuration } from '../wording.js';
import { GameCancelled, isOfLeaving, leaveGame, SeatForfeited } from './leaving.js';
import type { LostTime } from './lost-time.js';
import { playerIdsAt } from './turns.js';

const TurnExtended = defineEvent({
  type: 'TurnExtended',
  shape: exactly({ gameId: uuid, waitedMs: whole(1), since: Type.Optional(instant) }),
  refers: theGame,
  evolve: (state, { gameId, waitedMs }, { atMs }) =>
    changeGame(state, gameId, (game) =>
      changed(game, { deadlineMs: game.deadlineMs && game.deadlineMs + waitedMs, countedFromMs: atMs }),
    ),
  sentence: ({ waitedMs }) =>
    `The service could not take a move for ${roughDuration(Math.ceil(waitedMs / 1000))}, and gave that time back.`,
});

/** Makes the late seats leave an overdue game, and does nothing to any other. */
const expireGame = defineCommand<{ type: 'ExpireGame'; gameId: string }>({
  type: 'ExpireGame',
  givenBy: 'system',
  needs: theGame,
  *decide(state, { gameId }, context) {
    const game = gameOf(state, gameId);
    // A season's end comes before any later deadline, however late the service gets to it.
    const { season } = leagueOf(state);
    if (!isOverdue(game, Math.min(context.nowMs, season ? Date.parse(season.endsAt) - 1 : Infinity))) return;
    const late = playerIdsAt(game, game.status === 'playing' ? game.toMove : [0]);
    yield* leaveGame(state, game, late, 'timeout', context);
  },
  beginsWith: [SeatForfeited.type, GameCancelled.type],
  recognise: ([first]) =>
    first.actor === 'system' && isOfLeaving(first)
      ? (SeatForfeited.dataOf(first) ?? GameCancelled.dataOf(first))
      : undefined,
});

export interface ExtendTurn {
  type: 'ExtendTurn';
  gameId: string;
  waitedMs: number;
  /** When the first of that time was lost. Version 1 of the event does not say. */
  since?: string;
}

export function extensionBy(gameId: string, { sinceMs, lostMs }: LostTime): ExtendTurn {
  return { type: 'ExtendTurn', gameId, waitedMs: lostMs, since: new Date(sinceMs).toISOString() };
}

/** No time is given back twice, or before it has passed, or to a turn that had run out when the trouble began. */
function canExtend(game: Game, { waitedMs, since }: ExtendTurn, nowMs: number): boolean {
  if (since === undefined) return couldExtendWithoutSince(game, waitedMs, nowMs);
  const sinceMs = Date.parse(since);
  return (
    isOpen(game) &&
    sinceMs >= (game.countedFromMs ?? 0) &&
    !isOverdue(game, sinceMs) &&
    waitedMs <= nowMs - sinceMs
  );
}

/** Gives a turn back the time in which the service could not take its move. */
const extendTurn = defineCommand<ExtendTurn>({
  type: 'ExtendTurn',
  givenBy: 'system',
  needs: theGame,
  *decide(state, command, { nowMs }) {
    const { gameId, waitedMs, since } = command;
    if (canExtend(gameOf(state, gameId), command, nowMs)) yield TurnExtended.of({ gameId, waitedMs, since });
  },
  ...recognisedBy(TurnExtended),
});

/** Makes due work happen in an idle league: it writes nothing, but what is due precedes it as it does any command. */
const catchUp = defineCommand<{ type: 'CatchUp'; gameId?: string }>({
  type: 'CatchUp',
  givenBy: 'system',
  needs: ({ gameId }) => ({ games: gameId === undefined ? [] : [gameId] }),
  decide: () => [],
});

export const DEADLINES = { events: [TurnExtended], commands: [expireGame, extendTurn, catchUp] };
