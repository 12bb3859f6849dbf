import { bodyOf } from '../shorthand.js';
import { type CallOptions, type Paging, randomHex } from '../transport.js';
import type * as Api from '../types.js';
import { segment, type Written } from './calls.js';
import type { Between } from './history.js';
import { PlayerMethods } from './players.js';

/** With a player's key, `playerId` may be left out. */
export type Acting = Api.TurnDto;

export type Bid = Omit<Api.BidDto, 'kind'> & { kind: Api.GameKind };

export type QueueWish = Pick<Bid, 'kind' | 'playerId' | 'seats' | 'terms' | 'nonce'> & { bid?: number };

/** `from` and `to` go by when a game was opened. */
export interface GameFilter extends Paging, Between {
  playerId?: string;
  status?: Api.GameStatus;
  kind?: Api.GameKind;
  rules?: number;
  tournament?: string;
  turnOf?: string;
  invited?: string;
  debug?: boolean;
}

/** A repeat under the caller's own idempotency key must be the same request, so it cannot draw a new nonce. */
function withNonce<Body extends { nonce?: string }>(body: Body, options?: CallOptions): Body {
  if (body.nonce !== undefined) return body;
  if (options?.idempotencyKey === undefined) return { ...body, nonce: randomHex() };
  throw new TypeError(
    'With your own idempotencyKey, give a nonce too (see randomHex), and keep the two together.',
  );
}

function isAlone({ kind, seats }: Bid): boolean {
  return seats === 1 || kind === 'rock-paper-scissors' || kind === 'code-break';
}

/** Games played here, and results of games played elsewhere. */
export class GameMethods extends PlayerMethods {
  async placeBid(bid: Bid, options?: CallOptions): Written<Api.Game> {
    return this.calls.write('POST', '/games', isAlone(bid) ? bid : withNonce(bid, options), options);
  }

  games(filter?: GameFilter): Promise<Api.Page<Api.Game>> {
    return this.calls.read('/games', filter);
  }

  /** `playerId` says whose view to give: an organiser's choice, or anybody's once it is over. `turn` goes back to one. */
  game(gameId: string, query?: { playerId?: string; turn?: number }): Promise<Api.Game> {
    return this.calls.read(`/games/${segment(gameId)}`, query);
  }

  /** A move of any game, in that game's own JSON. */
  makeMove(
    gameId: string,
    move: Api.JsonObject,
    acting: Acting = {},
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'moves', { ...acting, move }, options);
  }

  throwHand(
    gameId: string,
    hand: Api.Hand | (Acting & { hand: Api.Hand }),
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'throws', bodyOf('hand', hand), options);
  }

  submitGuess(
    gameId: string,
    guess: string | (Acting & { guess: string }),
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'guesses', bodyOf('guess', guess), options);
  }

  async joinGame(
    gameId: string,
    seat: string | { playerId?: string; nonce?: string } = {},
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'seats', withNonce(bodyOf('playerId', seat), options), options);
  }

  declineGame(
    gameId: string,
    player: string | { playerId?: string } = {},
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'declines', bodyOf('playerId', player), options);
  }

  /** All who ask after one game meet at one table, for a bid that they can pay. `bid` is the most to stake. */
  async rematch(
    gameId: string,
    seat: string | { playerId?: string; nonce?: string; bid?: number } = {},
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'rematches', withNonce(bodyOf('playerId', seat), options), options);
  }

  playWord(
    gameId: string,
    word: string | (Acting & { word: string }),
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'words', bodyOf('word', word), options);
  }

  passTurn(gameId: string, player: string | Acting = {}, options?: CallOptions): Written<Api.Game> {
    return this.move(gameId, 'passes', bodyOf('playerId', player), options);
  }

  resign(gameId: string, player: string | Acting = {}, options?: CallOptions): Written<Api.Game> {
    return this.move(gameId, 'resignations', bodyOf('playerId', player), options);
  }

  voidGame(
    gameId: string,
    note: string | (Api.Note & { partial?: boolean }),
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'voids', bodyOf('note', note), options);
  }

  /** A seat in the oldest queued game with these terms, or else a new one. */
  async queue(wish: QueueWish, options?: CallOptions): Written<Api.Game> {
    return this.calls.write('POST', '/queue', withNonce(wish, options), options);
  }

  /** The games in which a player may move. With `wait`, in seconds, it answers as soon as there is one. */
  turns(query?: { wait?: number; playerId?: string }, options?: CallOptions): Promise<{ items: Api.Game[] }> {
    return this.calls.transport.json({
      ...options,
      method: 'GET',
      path: `${this.calls.root}/turns`,
      query,
      long: Boolean(query?.wait),
    });
  }

  /** `nextAt` is `null` if the player has had no top-up in the last 24 hours. */
  nextTopUp(playerId: string): Promise<{ nextAt: string | null }> {
    return this.calls.read(`/players/${segment(playerId)}/top-ups`);
  }

  enterResult(result: Api.NewResult, options?: CallOptions): Written<Api.Game> {
    return this.calls.write('POST', '/results', result, options);
  }

  confirmResult(gameId: string, options?: CallOptions): Written<Api.Game> {
    return this.move(gameId, 'confirmations', {}, options);
  }

  rejectResult(gameId: string, options?: CallOptions): Written<Api.Game> {
    return this.move(gameId, 'rejections', {}, options);
  }

  private move(gameId: string, route: string, body: object, options?: CallOptions): Written<Api.Game> {
    return this.calls.write('POST', `/games/${segment(gameId)}/${route}`, body, options);
  }
}
