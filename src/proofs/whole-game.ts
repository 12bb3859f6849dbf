import type { Context, Decision } from '../domain/command.js';
import { definitionOf as ruleOf, recognise } from '../domain/commands.js';
import { stampOf } from '../domain/event.js';
import { definitionOf, evolve, gameIdOf, revealedSeed } from '../domain/events.js';
import { isSameJson } from '../domain/fields.js';
import { fillSeat, GameOpened } from '../domain/games/bids.js';
import type { Draw } from '../domain/games/game-definition.js';
import type { GameSet } from '../domain/games/game-set.js';
import { leaveGame } from '../domain/games/leaving.js';
import { stateOfOneGame } from '../domain/games/one-game.js';
import { outsideEnd } from '../domain/games/outside.js';
import { LIMITS } from '../domain/limits.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { cutShort } from '../domain/seasons/ending.js';
import { type Game, isOpen, type LeagueState } from '../domain/state.js';

export interface GameChecker {
  games: GameSet;
  commitmentOf(seed: string): string;
  drawsOf(game: Game, seed: string): Draw;
}

/** What the rules give from this event on. The league is not at hand, so its limits and rights are taken on trust. */
function decisionAt(
  state: LeagueState,
  game: Game | undefined,
  rest: readonly [LedgerEvent, ...LedgerEvent[]],
  context: Context,
): Decision {
  const [event] = rest;
  const { type, data } = event;
  if (!game || !isOpen(game)) {
    const isVoid = game?.status === 'finished' && type === 'GameVoided';
    return (game ? isVoid : definitionOf(event).creates === 'games')
      ? rest.slice(0, isVoid ? undefined : 1)
      : [];
  }
  if (game.outside) return [type === 'GamePlayed' ? outsideEnd(game) : event];
  if (type === 'GamePlayed') return cutShort(state, game, context);
  if (type === 'BidPlaced') return game.status === 'waiting' ? fillSeat(state, data, data.bid, context) : [];
  if (type === 'SeatForfeited') {
    const leavers = rest.flatMap((each) =>
      each.commandEnd === event.commandEnd && each.type === type ? each.data.playerId : [],
    );
    return game.status === 'playing' ? leaveGame(state, game, leavers, data.reason, context) : [];
  }
  if (type === 'SeatLeft' || type === 'SeatDeclined' || type === 'GameCancelled' || type === 'TurnExtended')
    return [event];
  const command = recognise(state, rest);
  return command && ruleOf(command).isMove ? ruleOf(command).decide(state, command, context) : [];
}

function faultOf(events: readonly LedgerEvent[], checker: GameChecker): string | undefined {
  const state = stateOfOneGame();
  const gameId = events[0] && gameIdOf(events[0]);
  const seed = events.map(revealedSeed).find((revealed) => revealed !== undefined) ?? '';
  if (
    events.some(
      (event, at) => gameIdOf(event) !== gameId || event.position <= (events[at - 1]?.position ?? 0),
    )
  )
    return 'they are not of one game, in order';
  if (!events.some(({ type }) => type === 'GamePlayed' || type === 'GameCancelled')) return 'it has no end';

  let done = 0;
  const context: Context = {
    actor: 'admin',
    nowMs: 0,
    games: checker.games,
    chance: (game, fields) =>
      checker.games.find(game) ? fields(checker.drawsOf(game, seed)) : (events[done]?.data as never),
    seedOf: () => seed,
    replay: {
      get next() {
        return events[done];
      },
    },
  };
  for (let first; (first = events[done]);) {
    const begun = done;
    context.nowMs = Date.parse(first.at);
    const command = events.slice(done + 1, done + 1 + 3 * LIMITS.seats);
    for (const expected of decisionAt(state, state.games.get(gameId ?? ''), [first, ...command], context)) {
      const event = events[done++];
      // A total rests on other games too.
      const isSame =
        event?.type === expected.type &&
        isSameJson({ ...expected.data, points: 0 }, { ...event.data, points: 0 });
      if (!isSame)
        return `the rules give another ${expected.type} after position ${events[done - 2]?.position ?? 0}`;
      evolve(state, event, stampOf(event));
    }
    if (done === begun) return `nothing in the rules caused the ${first.type} at ${first.position}`;
  }
  const commitment = state.games.get(gameId ?? '')?.commitment;
  return commitment && commitment !== checker.commitmentOf(seed)
    ? 'its seed is not the one committed to'
    : undefined;
}

/** Plays one game again from its own events, which are in today's shape. */
export function checkWholeGame(
  events: readonly LedgerEvent[],
  checker: GameChecker,
): { fault?: string; unchecked: boolean } {
  const opening = GameOpened.dataOf(events[0]);
  const unchecked = opening !== undefined && !checker.games.find(opening);
  try {
    return { fault: faultOf(events, checker), unchecked };
  } catch (error) {
    return { fault: `the rules refuse it (${(error as Error).message})`, unchecked };
  }
}
