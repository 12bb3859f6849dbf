import type { Command } from '../rules/commands.js';
import type { LedgerEvent } from '../rules/events.js';
import { GAMES } from '../rules/games/index.js';
import { gameOf, type LeagueState } from '../rules/state.js';

function bidOf(opening: LedgerEvent & { type: 'GameOpened' }, bid?: LedgerEvent): Command | undefined {
  if (bid?.type !== 'BidPlaced') return undefined;
  const { gameId, kind, commitment, debug, seats, dictionary } = opening.data;
  return {
    type: 'PlaceBid',
    gameId,
    kind,
    commitment,
    debug,
    seats: GAMES[kind].betweenPlayers ? seats : undefined,
    dictionary,
    playerId: bid.data.playerId,
    bid: bid.data.bid,
    nonce: bid.data.nonce,
  };
}

/** The command that would have caused these events, if any does. Deciding it again shows whether it did. */
export function commandOf(state: LeagueState, events: readonly LedgerEvent[]): Command | undefined {
  const [first, last] = [events[0], events.at(-1)];
  if (last?.type === 'PlayerErased') return { type: 'ErasePlayer', ...last.data };
  if (last?.type === 'PlayerRemoved') return { type: 'RemovePlayer', ...last.data };
  if (!first) return undefined;

  switch (first.type) {
    case 'LeagueCreated':
      return { type: 'CreateLeague', settings: first.data };
    case 'LeagueConfigured':
      return { type: 'ConfigureLeague', settings: first.data };
    case 'KeyIssued':
      return { type: 'IssueKey', ...first.data };
    case 'KeyRevoked':
      return { type: 'RevokeKey', ...first.data };
    case 'SnapshotTaken':
      return { type: 'TakeSnapshot', snapshot: first.data };
    case 'PlayerAdded':
      return { type: 'AddPlayer', ...first.data };
    case 'PlayerImported':
      return { type: 'ImportPlayers', players: [first.data] };
    case 'PlayerRenamed':
      return { type: 'RenamePlayer', ...first.data };
    case 'PointsChanged': {
      const { playerId, delta, reason, noteDigest } = first.data;
      if (reason !== 'correction' || noteDigest === undefined) return undefined;
      return { type: 'CorrectPoints', playerId, delta, noteDigest };
    }
    case 'GameOpened':
      return bidOf(first, events[1]);
    case 'BidPlaced':
      return { type: 'JoinGame', ...first.data };
    case 'SeatLeft':
    case 'SeatForfeited':
    case 'GameCancelled': {
      const { gameId } = first.data;
      if (first.actor === 'system') return { type: 'ExpireGame', gameId };
      const leaver = first.type === 'GameCancelled' ? gameOf(state, gameId).seats[0] : first.data;
      return { type: 'Resign', gameId, playerId: leaver?.playerId };
    }
    case 'TurnExtended':
      return { type: 'ExtendTurn', ...first.data };
    case 'GameVoided':
      return { type: 'VoidGame', ...first.data };
    case 'GamePlayed':
    case 'PlayerRemoved':
    case 'PlayerErased':
      return undefined;
    default: {
      const { gameId } = first.data;
      const move = GAMES[gameOf(state, gameId).kind].moveOf(first);
      return move && 'playerId' in first.data
        ? { type: 'MakeMove', gameId, playerId: first.data.playerId, move }
        : undefined;
    }
  }
}
