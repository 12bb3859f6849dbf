import { defineCommand } from '../command.js';
import { defineEvent, theGame } from '../event.js';
import { exactly, uuid, whole } from '../fields.js';
import { changed, changeGame, gameOf, isOverdue, leagueOf } from '../state.js';
import { counted } from '../wording.js';
import { GameCancelled, isOfLeaving, leaveGame, SeatForfeited } from './leaving.js';
import { playerIdsAt } from './turns.js';

const TurnExtended = defineEvent({
  type: 'TurnExtended',
  shape: exactly({ gameId: uuid, waitedMs: whole(1) }),
  refers: theGame,
  evolve: (state, { gameId, waitedMs }) =>
    changeGame(state, gameId, (game) =>
      changed(game, { deadlineMs: game.deadlineMs && game.deadlineMs + waitedMs }),
    ),
  sentence: ({ waitedMs }) =>
    `The service kept a move waiting for ${counted(Math.ceil(waitedMs / 1000), 'second')}, and gave that time back.`,
});

/** Does nothing to a game that is not overdue. */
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

/** A move that came in time has waited in the service until after its deadline. The turn gets that time back. */
const extendTurn = defineCommand<{ type: 'ExtendTurn'; gameId: string; waitedMs: number }>({
  type: 'ExtendTurn',
  givenBy: 'system',
  needs: theGame,
  *decide(state, { gameId, waitedMs }, { nowMs }) {
    const game = gameOf(state, gameId);
    if (isOverdue(game, nowMs) && !isOverdue(game, nowMs - waitedMs))
      yield TurnExtended.of({ gameId, waitedMs });
  },
  beginsWith: [TurnExtended.type],
  recognise: ([first]) => TurnExtended.dataOf(first),
});

/** Writes nothing itself. What is due precedes it as it would any command, in a league where nobody gives one. */
const catchUp = defineCommand<{ type: 'CatchUp'; gameId?: string }>({
  type: 'CatchUp',
  givenBy: 'system',
  needs: ({ gameId }) => ({ games: gameId === undefined ? [] : [gameId] }),
  decide: () => [],
});

export const DEADLINES = { events: [TurnExtended], commands: [expireGame, extendTurn, catchUp] };
