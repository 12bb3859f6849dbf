import type { CommandOf, Decision } from './commands.js';
import type { LeagueSettings } from './events.js';
import { LIMITS } from './limits.js';
import { invalidField, Refusal } from './refusal.js';
import { activePlayerOf, leagueOf, type LeagueState, THE_LEAGUE } from './state.js';

export const DEFAULT_SETTINGS: LeagueSettings = {
  public: false,
  closed: false,
  startingPoints: 100,
  turnSeconds: 24 * 60 * 60,
};

export function settingsOf(base: LeagueSettings, changes: Partial<LeagueSettings> = {}): LeagueSettings {
  return {
    public: changes.public ?? base.public,
    closed: changes.closed ?? base.closed,
    startingPoints: changes.startingPoints ?? base.startingPoints,
    turnSeconds: changes.turnSeconds ?? base.turnSeconds,
  };
}

export function* createLeague(state: LeagueState, { settings }: CommandOf<'CreateLeague'>): Decision {
  if (state.league.get(THE_LEAGUE)) {
    throw new Refusal('league-exists', 'A league with this slug exists already. Choose another slug.');
  }
  yield { type: 'LeagueCreated', data: settings };
}

export function* configureLeague(state: LeagueState, { settings }: CommandOf<'ConfigureLeague'>): Decision {
  const before = settingsOf(leagueOf(state));
  const after = settingsOf(before, settings);
  if (JSON.stringify(after) !== JSON.stringify(before)) yield { type: 'LeagueConfigured', data: after };
}

export function* issueKey(state: LeagueState, { keyId, role, playerId }: CommandOf<'IssueKey'>): Decision {
  if ((role === 'player') !== (playerId !== undefined)) {
    throw invalidField('playerId', 'Give playerId for the role "player", and for no other role.');
  }
  if (state.keys.get(keyId)) throw invalidField('keyId', `Key ${keyId} exists already.`);
  if (playerId !== undefined && activePlayerOf(state, playerId).keyIds.length >= LIMITS.keysPerPlayer) {
    throw new Refusal(
      'limit-exceeded',
      `A player may have at most ${LIMITS.keysPerPlayer} keys. Revoke one.`,
    );
  }
  yield { type: 'KeyIssued', data: playerId === undefined ? { keyId, role } : { keyId, role, playerId } };
}

export function* revokeKey(state: LeagueState, { keyId }: CommandOf<'RevokeKey'>): Decision {
  const key = state.keys.get(keyId);
  if (!key || key.revoked) throw new Refusal('key-not-found', `This league has no key ${keyId} in force.`);
  yield { type: 'KeyRevoked', data: { keyId } };
}

export function* takeSnapshot(state: LeagueState, { snapshot }: CommandOf<'TakeSnapshot'>): Decision {
  if (state.snapshots.get(snapshot.label)) {
    throw new Refusal('snapshot-exists', `The label ${snapshot.label} is taken. Choose another label.`);
  }
  yield { type: 'SnapshotTaken', data: snapshot };
}
