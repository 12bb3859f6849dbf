import { Injectable } from '@nestjs/common';
import type * as Api from '../client/contract.js';
import type { Caller } from '../http/caller.js';
import { Dealer } from '../ledger/providers.js';
import type { Outcome } from '../ledger/submission.js';
import { GAMES } from '../rules/games/index.js';
import { type Game, gameOf, playerOf, type Seat } from '../rules/state.js';
import { seatOnTurn, turnNumber } from '../rules/turns.js';

/** Whether this caller may see the game's secret while it is open. */
export function seesSecretEarly(game: Game, caller?: Caller): boolean {
  return game.debug && (caller?.role === 'organiser' || caller?.role === 'admin');
}

function seatBody(
  { playerId, forfeited, letters, nonce, result, delta, points }: Seat,
  name: string,
): Api.Seat {
  return {
    playerId,
    name,
    forfeited: forfeited ?? false,
    letters,
    nonce,
    result,
    delta: result && (delta ?? 0),
    points,
  };
}

/** The one place that says what a caller may see of a game. */
@Injectable()
export class GamePresenter {
  constructor(private readonly dealer: Dealer) {}

  /** The deadline is shown by the clock, less the league's `leadMs`. `openSeed` is for one who `seesSecretEarly`. */
  body(game: Game, nameOf: (playerId: string) => string, leadMs: number, openSeed?: string): Api.Game {
    const seed = game.seed ?? openSeed;
    return {
      id: game.id,
      kind: game.kind,
      status: game.status,
      bid: game.bid,
      commitment: game.commitment,
      debug: game.debug,
      capacity: game.capacity,
      dictionary: game.dictionary === undefined || game.dictionary === 'none' ? game.dictionary : 'english',
      turn: turnNumber(game),
      turnOf: game.turn ? seatOnTurn(game).playerId : null,
      deadline: game.deadlineMs === undefined ? null : new Date(game.deadlineMs - leadMs).toISOString(),
      seats: game.seats.map((seat) => seatBody(seat, nameOf(seat.playerId))),
      moves: game.moves,
      secret: seed === undefined ? undefined : GAMES[game.kind].secret?.(this.dealer.drawsOf(game, seed)),
      seed: game.seed,
    };
  }

  answer(gameId: string, caller: Caller): (outcome: Outcome) => Api.Game {
    return ({ state, seeds, leadMs }) => {
      const game = gameOf(state, gameId);
      const openSeed = seesSecretEarly(game, caller) ? seeds.get(gameId) : undefined;
      return this.body(game, (playerId) => playerOf(state, playerId).name, leadMs, openSeed);
    };
  }
}
