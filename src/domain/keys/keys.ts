import { Type } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent, thePlayer } from '../event.js';
import { exactly, hex32, instant, oneOf, uuid } from '../fields.js';
import { LIMITS } from '../limits.js';
import { noteSecondThought } from '../players/second-thoughts.js';
import { invalidField, Refusal } from '../refusal.js';
import {
  activePlayerOf,
  changePlayer,
  KEY_ROLES,
  type KeyRole,
  playerOf,
  type References,
} from '../state.js';
import { nameOf, oneLine } from '../wording.js';

const KEY_OF: Record<KeyRole, string> = {
  organiser: "An organiser's key",
  auditor: "An auditor's key",
  player: "A player's key",
  scorer: "A scorer's key",
};

function theKey(data: { keyId: string; playerId?: string }): References {
  return { keys: [data.keyId], ...thePlayer(data) };
}

export const KeyIssued = defineEvent({
  type: 'KeyIssued',
  shape: exactly({
    keyId: uuid,
    role: oneOf(KEY_ROLES),
    playerId: Type.Optional(uuid),
    labelDigest: Type.Optional(hex32),
    externalIds: Type.Optional(Type.Literal(true)),
    expiresAt: Type.Optional(instant),
  }),
  texts: ({ labelDigest }) => [{ is: 'note', digest: labelDigest }],
  refers: theKey,
  creates: 'keys',
  evolve(state, { keyId, role, playerId, externalIds, expiresAt }, { actor }) {
    const expiresMs = expiresAt === undefined ? undefined : Date.parse(expiresAt);
    state.keys.set(keyId, { id: keyId, role, playerId, revoked: false, externalIds, expiresMs });
    if (playerId)
      changePlayer(state, playerId, {
        keyIds: [...playerOf(state, playerId).keyIds, keyId],
        ...(actor === 'system' && { joinKeyId: keyId }),
      });
  },
  sentence({ keyId, role, playerId, labelDigest = '', externalIds, expiresAt }, page) {
    const label = page.texts[labelDigest];
    const holder = playerId === undefined ? '' : ` to ${nameOf({ playerId }, page)}`;
    const terms = `${externalIds ? ' It may use external ids.' : ''}${expiresAt ? ` It expires at ${expiresAt}.` : ''}`;
    return `${KEY_OF[role]} (${keyId.slice(0, 8)}) was issued${holder}${label === undefined ? '' : `, labelled "${oneLine(label)}"`}.${terms}`;
  },
});

export const KeyRevoked = defineEvent({
  type: 'KeyRevoked',
  shape: exactly({ keyId: uuid }),
  refers: theKey,
  evolve(state, { keyId }, { actor, atMs }) {
    const key = state.keys.get(keyId);
    if (!key) throw new Error(`There is no key ${keyId}.`);
    state.keys.set(keyId, { ...key, revoked: true });
    if (!key.playerId) return;
    // The service revokes a key only to replace it, when its player repeats their join.
    if (actor === 'system') noteSecondThought(state, key.playerId, atMs);
    const keyIds = playerOf(state, key.playerId).keyIds.filter((id) => id !== keyId);
    changePlayer(state, key.playerId, { keyIds });
  },
  sentence: ({ keyId }) => `A key (${keyId.slice(0, 8)}) was revoked.`,
});

const issueKey = defineCommand<{
  type: 'IssueKey';
  keyId: string;
  role: KeyRole;
  playerId?: string;
  labelDigest?: string;
  externalIds?: true;
  expiresAt?: string;
}>({
  type: 'IssueKey',
  givenBy: 'organiser',
  needs: theKey,
  creates: 'keys',
  *decide(state, { keyId, role, playerId, labelDigest, externalIds, expiresAt }, { nowMs }) {
    if (externalIds && role !== 'scorer')
      throw invalidField(
        'externalIds',
        'externalIds is for the role "scorer". Organisers and auditors need none.',
      );
    if (expiresAt !== undefined && !(Date.parse(expiresAt) > nowMs))
      throw invalidField('expiresAt', 'expiresAt must be in the future.');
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
    yield KeyIssued.of({ keyId, role, playerId, labelDigest, externalIds, expiresAt });
  },
  ...recognisedBy(KeyIssued),
});

const revokeKey = defineCommand<{ type: 'RevokeKey'; keyId: string }>({
  type: 'RevokeKey',
  givenBy: 'organiser',
  needs: theKey,
  *decide(state, { keyId }) {
    const key = state.keys.get(keyId);
    if (!key || key.revoked) throw new Refusal('key-not-found', `This league has no key ${keyId} in force.`);
    yield KeyRevoked.of({ keyId });
  },
  ...recognisedBy(KeyRevoked),
});

export const KEY_RECORD = { record: 'key', fields: { keyId: uuid, hash: hex32 } };

export const KEYS = {
  events: [KeyIssued, KeyRevoked],
  commands: [issueKey, revokeKey],
  backupRecords: [KEY_RECORD],
};
