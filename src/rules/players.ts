import type { CommandOf, Context, Decision } from './commands.js';
import { LIMITS } from './limits.js';
import { leaveGame } from './moves.js';
import { lookupName } from './names.js';
import { invalidField, Refusal } from './refusal.js';
import { activePlayerOf, availablePoints, gameOf, leagueOf, type LeagueState, playerOf } from './state.js';

interface Naming {
  playerId: string;
  nameDigest: string;
}

function checkNameFree(state: LeagueState, { playerId, nameDigest }: Naming): void {
  const name = state.texts.get(nameDigest);
  if (name === undefined) return;
  const holder = state.names.get(lookupName(name));
  if (holder !== undefined && holder !== playerId) {
    throw new Refusal('player-exists', `Player ${name} already exists. Choose another name.`);
  }
}

function checkNewcomer(state: LeagueState, naming: Naming): void {
  if (state.players.get(naming.playerId))
    throw invalidField('playerId', `The id ${naming.playerId} is taken.`);
  checkNameFree(state, naming);
}

export function* addPlayer(state: LeagueState, { playerId, nameDigest }: CommandOf<'AddPlayer'>): Decision {
  checkNewcomer(state, { playerId, nameDigest });
  yield { type: 'PlayerAdded', data: { playerId, nameDigest, points: leagueOf(state).startingPoints } };
}

export function* importPlayers(state: LeagueState, { players }: CommandOf<'ImportPlayers'>): Decision {
  for (const data of players) {
    checkNewcomer(state, data);
    yield { type: 'PlayerImported', data };
  }
}

export function* renamePlayer(
  state: LeagueState,
  { playerId, nameDigest }: CommandOf<'RenamePlayer'>,
): Decision {
  activePlayerOf(state, playerId);
  checkNameFree(state, { playerId, nameDigest });
  yield { type: 'PlayerRenamed', data: { playerId, nameDigest } };
}

export function* removePlayer(state: LeagueState, playerId: string, context: Context): Decision {
  const player = activePlayerOf(state, playerId);
  for (const { gameId } of player.bids) {
    const game = gameOf(state, gameId);
    const forfeited = game.seats.some((seat) => seat.playerId === playerId && seat.forfeited);
    if (!forfeited) yield* leaveGame(state, game, { playerId, reason: 'removed' }, context);
  }
  for (const keyId of player.keyIds) yield { type: 'KeyRevoked', data: { keyId } };
  yield { type: 'PlayerRemoved', data: { playerId } };
}

export function* erasePlayer(state: LeagueState, playerId: string, context: Context): Decision {
  const { status } = playerOf(state, playerId);
  if (status === 'active') yield* removePlayer(state, playerId, context);
  if (status !== 'erased') yield { type: 'PlayerErased', data: { playerId } };
}

export function* correctPoints(state: LeagueState, command: CommandOf<'CorrectPoints'>): Decision {
  const { playerId, delta, noteDigest } = command;
  const player = activePlayerOf(state, playerId);
  const points = player.points + delta;
  if (delta === 0) throw invalidField('delta', 'A correction must add or take at least 1 point.');
  if (-delta > availablePoints(player)) {
    const shortfall = `${-delta} points, but the player has ${availablePoints(player)} available`;
    throw new Refusal('not-enough-points', `The correction takes ${shortfall}.`);
  }
  if (delta > 0 && points > LIMITS.points) {
    throw new Refusal('limit-exceeded', 'A correction may raise a player to at most 10^15 points.');
  }
  yield { type: 'PointsChanged', data: { playerId, delta, points, reason: 'correction', noteDigest } };
}
