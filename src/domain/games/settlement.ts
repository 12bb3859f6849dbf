// How a game ends and is paid. The players' records that these events change become rows of the leaderboard in
// modules/leaderboard/standings.projection.ts.
import { Type } from '@sinclair/typebox';
import type { Context, Decision } from '../command.js';
import { defineEvent, type Stamp } from '../event.js';
import { exactly, hex32, oneOf, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { pointsOfGame } from '../players/points.js';
import {
  changed,
  type Game,
  gameOf,
  isAgainstComputer,
  type LeagueState,
  type Player,
  playerOf,
  type Result,
  RESULTS,
} from '../state.js';
import { noteEnd } from '../tournaments/records.js';
import { listed, nameOf, type Naming } from '../wording.js';
import { aGameOf, anyKind } from './kinds.js';
import { notationOf } from './notation.js';
import { noteInQueue } from './queue-key.js';
import { type Finish, finishedSeats, resultsByForfeit, type SeatResult, seatResults } from './results.js';

const COUNT_OF = { win: 'won', loss: 'lost', tie: 'tied' } as const;

/** Counts a result for a player, or takes it back. A friendly counts for nothing. */
export function withCount(player: Player, game: Game, result: Result | undefined, step: 1 | -1): Player {
  if (game.bid === 0 || result === undefined) return player;
  const next = { ...player, played: player.played + step };
  next[COUNT_OF[result]] += step;
  return next;
}

export function withoutBid(player: Player, gameId: string): Player {
  return { ...player, bids: player.bids.filter((held) => held.gameId !== gameId) };
}

/** Ends a game and frees its bids. A game with no results is cancelled. */
export function end(
  state: LeagueState,
  game: Game,
  { seed, results }: { seed?: string; results?: SeatResult[] },
  { position: endedAt, atMs: endedAtMs }: Stamp,
): void {
  const seats = results ? finishedSeats(game, results) : game.seats;
  for (const seat of seats) {
    const player = playerOf(state, seat.playerId);
    state.players.set(player.id, withCount(withoutBid(player, game.id), game, seat.result, 1));
    if (results) seat.points = player.points;
  }
  const status = results ? 'finished' : 'cancelled';
  const ended = changed(game, { status, seats, seed, toMove: [], deadlineMs: undefined, endedAt, endedAtMs });
  state.games.set(game.id, ended);
  noteInQueue(state, game, ended);
  noteEnd(state, ended);
}

/** A game's results in words, such as "Ada won; Bo and Cy lost". A score follows its name. */
export function outcomeText({ results }: { results: SeatResult[] }, page: Naming): string {
  const outcomes = (['win', 'tie', 'loss'] as const).flatMap((result) => {
    const names = results
      .filter((seat) => seat.result === result)
      .map((seat) => nameOf(seat, page) + (seat.score === undefined ? '' : ` (${seat.score})`));
    return names.length === 0 ? [] : [`${listed(names)} ${COUNT_OF[result]}`];
  });
  return outcomes.join('; ');
}

export const GamePlayed = defineEvent({
  type: 'GamePlayed',
  /** A game that was played elsewhere has no seed. `cut` marks one that a season's end cut short. */
  shape: exactly({
    gameId: uuid,
    results: Type.Array(
      exactly({
        playerId: uuid,
        result: oneOf(RESULTS),
        place: Type.Optional(whole(1, LIMITS.seats)),
        score: Type.Optional(whole(-LIMITS.gameScore, LIMITS.gameScore)),
      }),
    ),
    kind: anyKind,
    seed: Type.Optional(hex32),
    cut: Type.Optional(Type.Literal(true)),
  }),
  refers: ({ gameId, results }) => ({ games: [gameId], players: results.map(({ playerId }) => playerId) }),
  reveals: ({ seed }) => seed,
  evolve(state, data, stamp) {
    const game = gameOf(state, data.gameId);
    end(state, data.cut ? changed(game, { lastCause: 'season' }) : game, data, stamp);
  },
  sentence: (data, page) =>
    `A ${aGameOf(data.kind, page)} ended${data.cut ? ' with the season' : ''}: ${outcomeText(data, page)}.`,
});

/** Against the computer, the bid is won or lost. Between players, the others share the losers' bids. */
function payouts(game: Game, results: Result[]): number[] {
  if (isAgainstComputer(game))
    return results.map((result) => ({ win: game.bid, loss: -game.bid, tie: 0 })[result]);
  const sharers = results.filter((result) => result !== 'loss').length;
  const pot = (results.length - sharers) * game.bid;
  let remainder = pot % sharers;
  const share = (pot - remainder) / sharers;
  return results.map((result) => (result === 'loss' ? -game.bid : share + (remainder-- > 0 ? 1 : 0)));
}

/** Whether a game that forfeits have ended has a say in its results, which takes a `forfeit` in its rules. */
function judgesForfeits(game: Game, { games, replay }: Context): boolean {
  const rules = games.find(game);
  if (!replay) return rules?.forfeit !== undefined;
  const hasPlaces = GamePlayed.dataOf(replay.next)?.results[0]?.place !== undefined;
  if (!rules) return hasPlaces;
  // A service takes a resignation even while it lacks the rules, and a replay cannot tell whether it did.
  return rules.forfeit !== undefined && (hasPlaces || game.lastCause !== 'resigned');
}

export function* settleIfOver(state: LeagueState, gameId: string, context: Context): Decision {
  const game = gameOf(state, gameId);
  const byForfeit = resultsByForfeit(game);
  const finishes =
    byForfeit && !judgesForfeits(game, context)
      ? byForfeit
      : notationOf(context.games, game).results(game, context);
  if (finishes) yield* settle(state, game, finishes, context);
}

export function* settle(
  state: LeagueState,
  game: Game,
  finishes: Finish[],
  context: Context,
  cut?: true,
): Decision {
  const gameId = game.id;
  const results = seatResults(game, finishes);
  yield GamePlayed.of({ gameId, kind: game.kind, seed: context.seedOf(game), results, cut });
  const deltas = payouts(
    game,
    results.map(({ result }) => result),
  );
  for (const [seat, { playerId }] of game.seats.entries()) {
    const delta = deltas[seat];
    if (delta) yield pointsOfGame(state, { playerId, delta, reason: 'game', gameId });
  }
}

export const SETTLEMENT = { events: [GamePlayed], commands: [] };
