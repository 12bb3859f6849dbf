import { Injectable, Logger } from '@nestjs/common';
import type { JsonObject } from '../../domain/fields.js';
import { type Draw, GameFailure, type Rules } from '../../domain/games/game-definition.js';
import { GameSet } from '../../domain/games/game-set.js';
import { notationOf } from '../../domain/games/notation.js';
import { Referee, rulesOf } from '../../domain/games/referee.js';
import { movesOf, playerIdsAt, seatOf, turnNumber } from '../../domain/games/turns.js';
import { LIMITS } from '../../domain/limits.js';
import { Refusal } from '../../domain/refusal.js';
import { type Game, isOpen, type Seat } from '../../domain/state.js';
import { placeOfPairing } from '../../domain/tournaments/records.js';
import { oneLine } from '../../domain/wording.js';
import { SeedSource } from '../../event-store/providers.js';
import type { Caller } from '../../http/caller.js';
import { type KeptText, textFor } from '../auth/index.js';
import type * as Api from './dto/game.dto.js';
import { MoveTeller } from './move-teller.js';

/** Who looks at a game. */
export interface Viewer {
  caller?: Caller;
  /** The seat through whose eyes, if any. */
  playerId?: string;
  /** For an answer that comes with every move, and so must not grow with the game. */
  isBrief?: true;
}

/** What a game's body needs beside the game. */
export interface Showing extends Viewer {
  nameOf: (playerId: string) => string;
  deadline: string | null;
  openSeed?: string;
  /** From digest to text, for a game that was played elsewhere. */
  texts?: ReadonlyMap<string, KeptText>;
}

type OwnPart = Pick<Api.Game, 'view' | 'viewError' | 'legalMoves' | 'secret'> & { seats?: JsonObject[] };

function isOrganiser(caller?: Caller): boolean {
  return caller?.role === 'organiser' || caller?.role === 'admin';
}

/** A player sees as their own seat. An organiser, who may act for anybody, sees as the player whom they name. */
export function viewerOf(caller: Caller | undefined, named?: string): Viewer {
  return { caller, playerId: isOrganiser(caller) ? named : caller?.playerId };
}

function seatBody(
  { playerId, forfeited, nonce, result, place, score, delta, points }: Seat,
  name: string,
  own?: JsonObject,
): Api.Seat {
  return Object.assign({ playerId, name, forfeited: forfeited ?? false }, own, {
    nonce,
    result,
    place,
    score,
    delta: result && (delta ?? 0),
    points,
  });
}

/** The one place that says what a caller may see of a game. */
@Injectable()
export class GamePresenter {
  constructor(
    private readonly seedSource: SeedSource,
    private readonly games: GameSet,
    private readonly teller: MoveTeller,
  ) {}

  /** Whether `body` needs the seed of this game, which is still secret. */
  needsOpenSeed(game: Game, caller?: Caller): boolean {
    return (
      isOpen(game) &&
      !game.outside &&
      (notationOf(this.games, game).needsSeed || (game.debug && isOrganiser(caller)))
    );
  }

  body(game: Game, showing: Showing): Api.Game {
    const { view, viewError, legalMoves, secret, seats } = this.ownPart(game, showing);
    const moves = this.shownMoves(game, showing);
    const toMove = playerIdsAt(game, game.toMove);
    const textOf = (digest = ''): string | undefined => textFor(showing.caller, showing.texts?.get(digest));
    return {
      id: game.id,
      kind: game.kind,
      rules: game.rules,
      status: game.status,
      bid: game.bid,
      commitment: game.commitment,
      debug: game.debug,
      capacity: game.capacity,
      dictionary: this.games.latest(game.kind)?.shownTerms?.(game.terms).dictionary as Api.Game['dictionary'],
      terms: game.terms,
      invited: game.invited,
      declined: game.declined,
      queued: game.queued,
      tournament: game.pairing && placeOfPairing(game.pairing).label,
      sides: game.outside?.sides.map(({ playerIds, place, scoreDigest }) => ({
        playerIds,
        place,
        score: textOf(scoreDigest),
      })),
      note: textOf(game.outside?.noteDigest),
      reporterId: game.outside?.reporterId,
      turn: turnNumber(game),
      turnOf: toMove[0] ?? null,
      toMove,
      deadline: showing.deadline,
      openedAt: new Date(game.openedAtMs).toISOString(),
      endedAt: game.endedAtMs === undefined ? undefined : new Date(game.endedAtMs).toISOString(),
      seats: game.seats.map((seat, at) => seatBody(seat, showing.nameOf(seat.playerId), seats?.[at])),
      moves,
      earlierMoves: (game.lastMove?.number ?? 0) - moves.length || undefined,
      view,
      viewError,
      legalMoves,
      endedBy: isOpen(game) ? undefined : game.lastCause,
      untaken: game.untaken,
      secret,
      seed: game.seed,
    };
  }

  private shownMoves(game: Game, { nameOf, isBrief }: Showing): Api.PlayedMove[] {
    const { shownMove, needsSeed } = notationOf(this.games, game);
    // The screens of the three first games work out what they show from all the moves.
    const most = isBrief && needsSeed && isOpen(game) ? LIMITS.movesInAnAnswer : Infinity;
    const told = this.teller.told(game);
    const names = told.length > 0 ? game.seats.map(({ playerId }) => oneLine(nameOf(playerId))) : [];
    return movesOf(game, most).map((made, index) => {
      const shown = shownMove(made, game.seats[made.seat]?.playerId ?? '') as Partial<
        Api.OwnMove & Api.MoveText
      >;
      const { move, phrase } = told[index] ?? {};
      if (made.sealed !== undefined) shown.move = move;
      if (phrase !== undefined) shown.text = `${names[made.seat] ?? ''} ${phrase}.`;
      return shown as Api.PlayedMove;
    });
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
      seed === undefined
        ? undefined
        : (label, n) => (draws ??= this.seedSource.drawsOf(game, seed))(label, n);
    const seesSecret = !isOpen(game) || (game.debug && isOrganiser(caller));
    const hasBegun = game.seats.length === game.capacity;
    const secret = seesSecret && hasBegun && draw ? rules.secret?.(draw) : undefined;
    if (!hasBegun) return { view: null };

    const referee = new Referee(rules, game, draw);
    const seat = seatOf(game, playerId);
    const { shownSeat } = notationOf(this.games, game);
    return {
      view: referee.view(seat < 0 ? undefined : seat),
      legalMoves: game.toMove.includes(seat) ? referee.legalMoves(seat) : undefined,
      secret,
      seats: shownSeat && game.seats.map((_, at) => shownSeat(referee.state, at)),
    };
  }
}
