import { Injectable, Logger } from '@nestjs/common';
import type * as Api from '../client/contract.js';
import type { Caller } from '../http/caller.js';
import { Dealer } from '../ledger/providers.js';
import { type Draw, GameFailure, type Rules } from '../rules/game-definition.js';
import { GameSet } from '../rules/game-set.js';
import { Referee, rulesOf } from '../rules/play/referee.js';
import { movesOf, playerIdsAt, seatOf, turnNumber } from '../rules/play/turns.js';
import { Refusal } from '../rules/refusal.js';
import { type Game, isOpen, type Seat } from '../rules/state.js';
import { placeOfPairing } from '../rules/tournaments/records.js';

/** Who looks at a game. */
export interface Viewer {
  caller?: Caller;
  /** The seat through whose eyes, if any. */
  playerId?: string;
}

/** What a game's body needs beside the game. */
export interface Showing extends Viewer {
  nameOf: (playerId: string) => string;
  /** The deadline is shown by the clock, and the league's time may be ahead of that. */
  leadMs: number;
  openSeed?: string;
  /** No deadline is shown past a season's end that will cut the game short. */
  cutOffMs?: number;
  /** From digest to text, for a game that was played elsewhere. */
  texts?: ReadonlyMap<string, string>;
}

type OwnPart = Pick<Api.Game, 'view' | 'viewError' | 'legalMoves' | 'secret'> & { seats?: Api.JsonObject[] };

function isOrganiser(caller?: Caller): boolean {
  return caller?.role === 'organiser' || caller?.role === 'admin';
}

/** A player sees as their own seat. An organiser, who may act for anybody, sees as the player whom they name. */
export function viewerOf(caller: Caller | undefined, named?: string): Viewer {
  return { caller, playerId: isOrganiser(caller) ? named : caller?.playerId };
}

function seatBody(
  { playerId, forfeited, nonce, result, delta, points }: Seat,
  name: string,
  own?: Api.JsonObject,
): Api.Seat {
  return Object.assign({ playerId, name, forfeited: forfeited ?? false }, own, {
    nonce,
    result,
    delta: result && (delta ?? 0),
    points,
  });
}

function dictionaryOf({ kind, terms }: Game): Api.Game['dictionary'] {
  if (kind !== 'word-zap') return undefined;
  return terms?.dictionary === 'none' ? 'none' : 'english';
}

/** The one place that says what a caller may see of a game. */
@Injectable()
export class GamePresenter {
  constructor(
    private readonly dealer: Dealer,
    private readonly games: GameSet,
  ) {}

  /** Whether `body` needs the seed of this game, which is still secret. */
  needsOpenSeed(game: Game, caller?: Caller): boolean {
    return (
      isOpen(game) &&
      !game.outside &&
      (!this.games.find(game)?.released || (game.debug && isOrganiser(caller)))
    );
  }

  body(game: Game, showing: Showing): Api.Game {
    const { view, viewError, legalMoves, secret, seats } = this.ownPart(game, showing);
    const released = this.games.find(game)?.released;
    const toMove = playerIdsAt(game, game.toMove);
    return {
      id: game.id,
      kind: game.kind,
      rules: game.rules,
      status: game.status,
      bid: game.bid,
      commitment: game.commitment,
      debug: game.debug,
      capacity: game.capacity,
      dictionary: dictionaryOf(game),
      terms: game.terms,
      invited: game.invited,
      queued: game.queued,
      tournament: game.pairing && placeOfPairing(game.pairing).label,
      sides: game.outside?.sides.map(({ playerIds, place, scoreDigest = '' }) => ({
        playerIds,
        place,
        score: showing.texts?.get(scoreDigest),
      })),
      note: showing.texts?.get(game.outside?.noteDigest ?? ''),
      reporterId: game.outside?.reporterId,
      turn: turnNumber(game),
      turnOf: toMove[0] ?? null,
      toMove,
      deadline:
        game.deadlineMs === undefined
          ? null
          : new Date(Math.min(game.deadlineMs, showing.cutOffMs ?? Infinity) - showing.leadMs).toISOString(),
      seats: game.seats.map((seat, at) => seatBody(seat, showing.nameOf(seat.playerId), seats?.[at])),
      moves: movesOf(game).map((made) => {
        const playerId = game.seats[made.seat]?.playerId ?? '';
        return (released?.shownMove(made, playerId) ?? {
          playerId,
          move: made.move,
          outcome: made.outcome,
        }) as Api.PlayedMove;
      }),
      view,
      viewError,
      legalMoves,
      endedBy: isOpen(game) ? undefined : game.lastCause,
      untaken: game.untaken,
      secret,
      seed: game.seed,
    };
  }

  /** A game whose module is missing or throws is still shown, with all that the ledger knows of it. */
  private ownPart(game: Game, showing: Showing): OwnPart {
    if (game.outside) return { view: null };
    try {
      return this.askRules(rulesOf(this.games, game), game, showing);
    } catch (error) {
      if (error instanceof GameFailure) new Logger('Game').error(error);
      else if (!(error instanceof Refusal)) throw error;
      return { view: null, viewError: error.message };
    }
  }

  private askRules(rules: Rules, game: Game, { caller, playerId, openSeed }: Showing): OwnPart {
    const seed = game.seed ?? openSeed;
    let draws: Draw | undefined;
    const draw: Draw | undefined =
      seed === undefined ? undefined : (label, n) => (draws ??= this.dealer.drawsOf(game, seed))(label, n);
    const seesSecret = !isOpen(game) || (game.debug && isOrganiser(caller));
    const hasBegun = game.seats.length === game.capacity;
    const secret = seesSecret && hasBegun && draw ? rules.secret?.(draw) : undefined;
    if (!hasBegun) return { view: null };

    const referee = new Referee(rules, game, draw);
    const seat = seatOf(game, playerId);
    const { released } = rules;
    return {
      view: referee.view(seat < 0 ? undefined : seat),
      legalMoves: game.toMove.includes(seat) ? referee.legalMoves(seat) : undefined,
      secret,
      seats: released?.shownSeat && game.seats.map((_, at) => released.shownSeat?.(referee.state, at) ?? {}),
    };
  }
}
