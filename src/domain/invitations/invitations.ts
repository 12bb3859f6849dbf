import { Type } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, hex32, instant, uuid, whole } from '../fields.js';
import { checkLeagueOpen } from '../games/allowance.js';
import { KeyIssued, KeyRevoked } from '../keys/keys.js';
import { type Named, playersAndNames } from '../players/name-claims.js';
import { checkNewcomer, PlayerAdded } from '../players/players.js';
import { checkSecondThoughtsLeft } from '../players/second-thoughts.js';
import { invalidField, Refusal } from '../refusal.js';
import { leagueOf, playerOf, type References } from '../state.js';
import { counted } from '../wording.js';

export interface Invitation {
  id: string;
  group?: string;
  maxUses?: number;
  expiresAt?: string;
  uses: number;
  revoked: boolean;
}

declare module '../state.js' {
  interface Records {
    invitations: Invitation;
  }
}

export const CODE_RECORD = { record: 'invitation', fields: { invitationId: uuid, hash: hex32 } };

/** How long a code lasts, unless its organiser says. */
const LIFETIME_MS = 2 * 60 * 60_000;

const theInvitation = ({ invitationId }: { invitationId: string }): References => ({
  invitations: [invitationId],
});

/** The same for a code that is unknown, used up, expired or revoked, so that a guess learns nothing. */
export function invitationNotFound(): Refusal {
  return new Refusal(
    'invitation-not-found',
    'There is no such invitation in force. Check the code, or ask for a new one.',
  );
}

export function isInForce(
  { revoked, uses, maxUses = Infinity, expiresAt }: Invitation,
  nowMs: number,
): boolean {
  return !revoked && uses < maxUses && (expiresAt === undefined || nowMs < Date.parse(expiresAt));
}

/** The code lies beside the log, and not even its digest is here. */
const InvitationIssued = defineEvent({
  type: 'InvitationIssued',
  shape: exactly({
    invitationId: uuid,
    groupDigest: Type.Optional(hex32),
    maxUses: Type.Optional(whole(1)),
    expiresAt: Type.Optional(instant),
  }),
  refers: theInvitation,
  creates: 'invitations',
  texts: ({ groupDigest }) => [{ is: 'name', digest: groupDigest }],
  evolve(state, { invitationId: id, groupDigest = '', maxUses, expiresAt }) {
    state.invitations.set(id, {
      id,
      group: state.texts.get(groupDigest),
      maxUses,
      expiresAt,
      uses: 0,
      revoked: false,
    });
  },
  sentence: ({ invitationId, maxUses }) =>
    `An invitation (${invitationId.slice(0, 8)}) was issued${maxUses ? `, for ${counted(maxUses, 'player')}` : ''}.`,
});

const InvitationRevoked = defineEvent({
  type: 'InvitationRevoked',
  shape: exactly({ invitationId: uuid }),
  refers: theInvitation,
  evolve(state, { invitationId }) {
    const invitation = state.invitations.get(invitationId);
    if (invitation) state.invitations.set(invitationId, { ...invitation, revoked: true });
  },
  sentence: ({ invitationId }) => `An invitation (${invitationId.slice(0, 8)}) was revoked.`,
});

const invite = defineCommand<{
  type: 'Invite';
  invitationId: string;
  groupDigest?: string;
  maxUses?: number;
  /** `null` is for good. */
  expiresAt?: string | null;
}>({
  type: 'Invite',
  givenBy: 'organiser',
  needs: theInvitation,
  creates: 'invitations',
  *decide(state, command, { nowMs }) {
    const {
      invitationId,
      groupDigest,
      maxUses,
      expiresAt = new Date(nowMs + LIFETIME_MS).toISOString(),
    } = command;
    if (state.invitations.get(invitationId))
      throw invalidField('invitationId', 'This invitation exists already.');
    if (expiresAt !== null && !(Date.parse(expiresAt) > nowMs))
      throw invalidField('expiresAt', 'expiresAt must be in the future.');
    yield InvitationIssued.of({ invitationId, groupDigest, maxUses, expiresAt: expiresAt ?? undefined });
  },
  beginsWith: [InvitationIssued.type],
  recognise([first]) {
    const issued = InvitationIssued.dataOf(first);
    return issued && { ...issued, expiresAt: issued.expiresAt ?? null };
  },
});

const revokeInvitation = defineCommand<{ type: 'RevokeInvitation'; invitationId: string }>({
  type: 'RevokeInvitation',
  givenBy: 'organiser',
  needs: theInvitation,
  *decide(state, { invitationId }) {
    if (state.invitations.get(invitationId)?.revoked !== false) throw invitationNotFound();
    yield InvitationRevoked.of({ invitationId });
  },
  ...recognisedBy(InvitationRevoked),
});

/** The service gives it, for whoever has shown the code. */
const joinLeague = defineCommand<
  { type: 'JoinLeague'; invitationId: string; keyId: string; groupDigest?: string } & Named
>({
  type: 'JoinLeague',
  givenBy: 'system',
  needs: (command, texts) => ({
    ...playersAndNames([command], texts),
    ...theInvitation(command),
    keys: [command.keyId],
  }),
  creates: 'players',
  *decide(state, command, context) {
    const { invitationId, playerId, nameDigest, groupDigest, keyId } = command;
    const invitation = state.invitations.get(invitationId);
    if (!invitation || !isInForce(invitation, context.nowMs) || state.keys.get(keyId))
      throw invitationNotFound();
    checkLeagueOpen(state, 'players');
    const group = groupDigest === undefined ? undefined : (state.texts.get(groupDigest) ?? invitation.group);
    if (group !== invitation.group) throw invalidField('group', "The group must be the invitation's.");
    checkNewcomer(state, command);
    yield PlayerAdded.of({
      playerId,
      nameDigest,
      points: leagueOf(state).startingPoints,
      groupDigest,
      invitationId,
    });
    yield KeyIssued.of({ keyId, role: 'player', playerId });
  },
  endsWith: [KeyIssued.type],
  recognise([first, second]) {
    const [added, key] = [PlayerAdded.dataOf(first), KeyIssued.dataOf(second)];
    return key && added?.invitationId
      ? { ...added, invitationId: added.invitationId, keyId: key.keyId }
      : undefined;
  },
});

/** For a join whose answer was lost. It does nothing once an organiser has revoked that key. */
const replaceJoinKey = defineCommand<{ type: 'ReplaceJoinKey'; playerId: string; keyId: string }>({
  type: 'ReplaceJoinKey',
  givenBy: 'system',
  needs: ({ playerId, keyId }) => ({ players: [playerId], keys: [keyId] }),
  creates: 'keys',
  thenNeeds: (state, { playerId }) => [{ keys: state.players.get(playerId)?.keyIds }],
  *decide(state, { playerId, keyId }, context) {
    const player = playerOf(state, playerId);
    const { joinKeyId = '', keyIds } = player;
    if (!keyIds.includes(joinKeyId) || state.keys.get(keyId)) return;
    checkSecondThoughtsLeft(player, context);
    yield KeyRevoked.of({ keyId: joinKeyId });
    yield KeyIssued.of({ keyId, role: 'player', playerId });
  },
  endsWith: [KeyIssued.type],
  recognise([first, second]) {
    const { playerId, keyId } = (KeyRevoked.dataOf(first) && KeyIssued.dataOf(second)) ?? {};
    return playerId && keyId ? { playerId, keyId } : undefined;
  },
});

export const INVITATIONS = {
  events: [InvitationIssued, InvitationRevoked],
  commands: [invite, revokeInvitation, joinLeague, replaceJoinKey],
  records: ['invitations' as const],
  backupRecords: [CODE_RECORD],
};
