import { Type } from '@sinclair/typebox';
import { defineCommand } from './command.js';
import { defineEvent } from './event.js';
import { exactly, hex32, instant, uuid, whole } from './fields.js';
import { KeyIssued, KeyRevoked } from './keys.js';
import { holdersOf, type Named, playersAndNames } from './name-claims.js';
import { checkNewcomer, PlayerAdded } from './players.js';
import { invalidField, Refusal } from './refusal.js';
import { type Invitation, leagueOf, playerOf, type References } from './state.js';
import { counted } from './wording.js';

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
  expiresAt?: string;
}>({
  type: 'Invite',
  givenBy: 'organiser',
  needs: theInvitation,
  creates: 'invitations',
  *decide(state, { invitationId, groupDigest, maxUses, expiresAt }, { nowMs }) {
    if (state.invitations.get(invitationId))
      throw invalidField('invitationId', 'This invitation exists already.');
    if (expiresAt !== undefined && !(Date.parse(expiresAt) > nowMs))
      throw invalidField('expiresAt', 'expiresAt must be in the future.');
    yield InvitationIssued.of({ invitationId, groupDigest, maxUses, expiresAt });
  },
  beginsWith: [InvitationIssued.type],
  recognise: ([first]) => InvitationIssued.dataOf(first),
});

const revokeInvitation = defineCommand<{ type: 'RevokeInvitation'; invitationId: string }>({
  type: 'RevokeInvitation',
  givenBy: 'organiser',
  needs: theInvitation,
  *decide(state, { invitationId }) {
    if (state.invitations.get(invitationId)?.revoked !== false) throw invitationNotFound();
    yield InvitationRevoked.of({ invitationId });
  },
  beginsWith: [InvitationRevoked.type],
  recognise: ([first]) => InvitationRevoked.dataOf(first),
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
  thenNeeds: (state, command) => holdersOf(state, [command]),
  *decide(state, command, { nowMs }) {
    const { invitationId, playerId, nameDigest, groupDigest, keyId } = command;
    const invitation = state.invitations.get(invitationId);
    if (!invitation || !isInForce(invitation, nowMs) || state.keys.get(keyId)) throw invitationNotFound();
    const group = groupDigest === undefined ? undefined : (state.texts.get(groupDigest) ?? invitation.group);
    if (group !== invitation.group) throw invalidField('group', "The group must be the invitation's.");
    const apart = checkNewcomer(state, command);
    yield PlayerAdded.of({
      playerId,
      nameDigest,
      points: leagueOf(state).startingPoints,
      groupDigest,
      apart,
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
  *decide(state, { playerId, keyId }) {
    const { joinKeyId = '', keyIds } = playerOf(state, playerId);
    if (!keyIds.includes(joinKeyId) || state.keys.get(keyId)) return;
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
};
