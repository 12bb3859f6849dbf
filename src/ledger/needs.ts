import type { Sql } from '../database/sql.js';
import type { Command } from '../rules/commands.js';
import type { Actor } from '../rules/events.js';
import { lookupName } from '../rules/names.js';
import { keyIdOf } from '../rules/rights.js';
import type { LeagueState } from '../rules/state.js';
import type { LeagueCache, Wanted } from './league-cache.js';
import type { Order } from './submission.js';

function playerIdOf(command: Command): string | undefined {
  return 'playerId' in command ? command.playerId : undefined;
}

/** The game that a command names, and the open games of the player that it names. */
export function gamesTouched(state: LeagueState, command: Command): string[] {
  const playerId = playerIdOf(command);
  const bids = playerId === undefined ? undefined : state.players.get(playerId)?.bids;
  const gameIds = bids?.map(({ gameId }) => gameId) ?? [];
  if ('gameId' in command) gameIds.push(command.gameId);
  return gameIds;
}

function markNewIds(cache: LeagueCache, command: Command): void {
  if (command.type === 'PlaceBid') cache.assumeAbsent('games', command.gameId);
  else if (command.type === 'IssueKey') cache.assumeAbsent('keys', command.keyId);
  else if (command.type === 'AddPlayer') cache.assumeAbsent('players', command.playerId);
  else if (command.type === 'ImportPlayers') {
    for (const { playerId } of command.players) cache.assumeAbsent('players', playerId);
  }
}

function namedRecords(orders: readonly Order[], actors: readonly Actor[]): Wanted {
  const wanted: Required<Wanted> = { league: [], keys: [], players: [], games: [], snapshots: [], names: [] };
  for (const actor of actors) {
    const keyId = keyIdOf(actor);
    if (keyId !== undefined) wanted.keys.push(keyId);
  }
  for (const { command, texts = [] } of orders) {
    const playerId = playerIdOf(command);
    if (playerId !== undefined) wanted.players.push(playerId);
    if ('keyId' in command) wanted.keys.push(command.keyId);
    if ('snapshot' in command) wanted.snapshots.push(command.snapshot.label);
    if (!('noteDigest' in command)) for (const { text } of texts) wanted.names.push(lookupName(text));
  }
  return wanted;
}

/** Loads all that deciding these orders can ask for, in a fixed number of rounds. */
export async function loadNeeds(
  sql: Sql,
  cache: LeagueCache,
  orders: readonly Order[],
  actors: readonly Actor[],
): Promise<void> {
  for (const { command } of orders) markNewIds(cache, command);
  await cache.load(sql, namedRecords(orders, actors));

  const games = orders.flatMap(({ command }) => gamesTouched(cache.state, command));
  const keys = orders.flatMap(({ command }) => {
    const removes = command.type === 'RemovePlayer' || command.type === 'ErasePlayer';
    return removes ? (cache.state.players.get(command.playerId)?.keyIds ?? []) : [];
  });
  const players = orders.flatMap(({ command }) =>
    command.type === 'RevokeKey' ? (cache.state.keys.get(command.keyId)?.playerId ?? []) : [],
  );
  await cache.load(sql, { games, keys, players });
  await cache.loadSeeds(sql, games);
}
