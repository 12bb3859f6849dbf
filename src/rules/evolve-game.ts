import type { DataOf, NewEvent, Result } from './events.js';
import { type GameEvent, GAMES } from './games/index.js';
import { changed, type Game, gameOf, type LeagueState, type Player, playerOf } from './state.js';
import { firstTurn, nextTurn, seatOnTurn, withSeat } from './turns.js';

type TableEventType = `Game${string}` | `Seat${string}` | 'BidPlaced' | 'TurnExtended';
type TableEvent = Extract<NewEvent, { type: TableEventType }>;

const COUNT_OF = { win: 'won', loss: 'lost', tie: 'tied' } as const;

function counted(player: Player, game: Game, result: Result | undefined, step: 1 | -1): Player {
  const isFriendly = game.bid === 0;
  if (isFriendly || result === undefined) return player;
  const next = { ...player, played: player.played + step };
  next[COUNT_OF[result]] += step;
  return next;
}

function withoutBid(player: Player, gameId: string): Player {
  return { ...player, bids: player.bids.filter((held) => held.gameId !== gameId) };
}

function opened(data: DataOf<'GameOpened'>, atMs: number): Game {
  return {
    id: data.gameId,
    kind: data.kind,
    status: 'waiting',
    bid: 0,
    commitment: data.commitment,
    debug: data.debug,
    capacity: data.seats,
    turnSeconds: data.turnSeconds,
    dictionary: data.dictionary,
    seats: [],
    moves: [],
    turn: undefined,
    deadlineMs: atMs + data.turnSeconds * 1000,
    seed: undefined,
  };
}

function seated(state: LeagueState, game: Game, data: DataOf<'BidPlaced'>, atMs: number): Game {
  const { gameId, playerId, bid, nonce } = data;
  const player = playerOf(state, playerId);
  state.players.set(playerId, { ...player, bids: [...player.bids, { gameId, bid }] });
  const next = changed(game, { bid, seats: [...game.seats, { playerId, nonce }] });
  return next.seats.length === next.capacity ? firstTurn(next, 0, atMs) : next;
}

function left(state: LeagueState, game: Game, playerId: string): Game {
  state.players.set(playerId, withoutBid(playerOf(state, playerId), game.id));
  return changed(game, { seats: game.seats.filter((seat) => seat.playerId !== playerId) });
}

function forfeited(game: Game, playerId: string, atMs: number): Game {
  const next = withSeat(game, playerId, { forfeited: true });
  return seatOnTurn(game).playerId === playerId ? nextTurn(next, atMs) : next;
}

function ended(
  state: LeagueState,
  game: Game,
  seed: string,
  results?: DataOf<'GamePlayed'>['results'],
): Game {
  const seats = game.seats.map((seat, index) => {
    const result = results?.[index]?.result;
    const player = playerOf(state, seat.playerId);
    state.players.set(player.id, counted(withoutBid(player, game.id), game, result, 1));
    return result ? Object.assign({}, seat, { result, points: player.points }) : seat;
  });
  const status = results ? 'finished' : 'cancelled';
  return changed(game, { status, seats, seed, turn: undefined, deadlineMs: undefined });
}

function voided(state: LeagueState, game: Game): Game {
  for (const { playerId, result } of game.seats) {
    state.players.set(playerId, counted(playerOf(state, playerId), game, result, -1));
  }
  return changed(game, { status: 'voided' });
}

function nextGame(state: LeagueState, event: TableEvent | GameEvent, atMs: number): Game {
  if (event.type === 'GameOpened') return opened(event.data, atMs);
  const game = gameOf(state, event.data.gameId);
  switch (event.type) {
    case 'BidPlaced':
      return seated(state, game, event.data, atMs);
    case 'TurnExtended':
      return changed(game, { deadlineMs: game.deadlineMs && game.deadlineMs + event.data.waitedMs });
    case 'SeatLeft':
      return left(state, game, event.data.playerId);
    case 'SeatForfeited':
      return forfeited(game, event.data.playerId, atMs);
    case 'GameCancelled':
      return ended(state, game, event.data.seed);
    case 'GamePlayed':
      return ended(state, game, event.data.seed, event.data.results);
    case 'GameVoided':
      return voided(state, game);
    default:
      return GAMES[game.kind].evolve(game, event, atMs);
  }
}

export function evolveGame(state: LeagueState, event: TableEvent | GameEvent, atMs: number): void {
  state.games.set(event.data.gameId, nextGame(state, event, atMs));
}
