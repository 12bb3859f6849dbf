import type { DataOf, NewEvent } from './events.js';
import { evolveGame } from './evolve-game.js';
import { erasedName, lookupName } from './names.js';
import { gameOf, leagueOf, type LeagueState, type Player, playerOf, THE_LEAGUE } from './state.js';
import { withSeat } from './turns.js';

function changePlayer(state: LeagueState, playerId: string, change: Partial<Player>): void {
  state.players.set(playerId, { ...playerOf(state, playerId), ...change });
}

function claimName(state: LeagueState, playerId: string, nameDigest: string): string {
  const name = state.texts.get(nameDigest);
  if (name !== undefined) state.names.set(lookupName(name), playerId);
  return name ?? erasedName(playerId);
}

function freeName(state: LeagueState, playerId: string): void {
  state.names.set(lookupName(playerOf(state, playerId).name), undefined);
}

function enrol(state: LeagueState, data: DataOf<'PlayerImported'>, position: number): void {
  const { playerId: id, nameDigest, played, won, lost, tied, points } = data;
  state.players.set(id, {
    id,
    name: claimName(state, id, nameDigest),
    nameDigest,
    status: 'active',
    played,
    won,
    lost,
    tied,
    points,
    reached: position,
    bids: [],
    keyIds: [],
  });
}

function addKey(state: LeagueState, { keyId, role, playerId }: DataOf<'KeyIssued'>): void {
  state.keys.set(keyId, { id: keyId, role, playerId, revoked: false });
  if (playerId) changePlayer(state, playerId, { keyIds: [...playerOf(state, playerId).keyIds, keyId] });
}

function revokeKey(state: LeagueState, keyId: string): void {
  const key = state.keys.get(keyId);
  if (!key) throw new Error(`There is no key ${keyId}.`);
  state.keys.set(keyId, { ...key, revoked: true });
  if (!key.playerId) return;
  changePlayer(state, key.playerId, {
    keyIds: playerOf(state, key.playerId).keyIds.filter((id) => id !== keyId),
  });
}

function erase(state: LeagueState, playerId: string): void {
  const league = leagueOf(state);
  changePlayer(state, playerId, { status: 'erased', name: erasedName(playerId) });
  state.league.set(THE_LEAGUE, { ...league, erasures: league.erasures + 1 });
}

function movePoints(state: LeagueState, data: DataOf<'PointsChanged'>, position: number): void {
  const { playerId, delta, points, reason, gameId } = data;
  changePlayer(state, playerId, { points, reached: position });
  if (reason === 'game' && gameId) {
    state.games.set(gameId, withSeat(gameOf(state, gameId), playerId, { delta, points }));
  }
}

/** Applies one event. Live writes, rebuilds, audits and offline verification all go through here. */
export function evolve(state: LeagueState, event: NewEvent, position: number, atMs: number): void {
  switch (event.type) {
    case 'LeagueCreated':
      return state.league.set(THE_LEAGUE, { ...event.data, erasures: 0 });
    case 'LeagueConfigured':
      return state.league.set(THE_LEAGUE, { ...leagueOf(state), ...event.data });
    case 'KeyIssued':
      return addKey(state, event.data);
    case 'KeyRevoked':
      return revokeKey(state, event.data.keyId);
    case 'SnapshotTaken':
      return state.snapshots.set(event.data.label, event.data);
    case 'PlayerAdded':
      return enrol(state, { ...event.data, played: 0, won: 0, lost: 0, tied: 0 }, position);
    case 'PlayerImported':
      return enrol(state, event.data, position);
    case 'PlayerRenamed': {
      const { playerId, nameDigest } = event.data;
      freeName(state, playerId);
      return changePlayer(state, playerId, { nameDigest, name: claimName(state, playerId, nameDigest) });
    }
    case 'PlayerRemoved':
      freeName(state, event.data.playerId);
      return changePlayer(state, event.data.playerId, { status: 'removed' });
    case 'PlayerErased':
      return erase(state, event.data.playerId);
    case 'PointsChanged':
      return movePoints(state, event.data, position);
    default:
      return evolveGame(state, event, atMs);
  }
}
