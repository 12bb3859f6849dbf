import { type Static, Type } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent, thePlayer } from '../event.js';
import { exactly, hex32, uuid, whole } from '../fields.js';
import { checkLeagueOpen } from '../games/allowance.js';
import { LIMITS } from '../limits.js';
import { invalidField } from '../refusal.js';
import { keyOf } from '../rights.js';
import { activePlayerOf, changePlayer, leagueOf, type LeagueState } from '../state.js';
import { counted, nameOf, oneLine } from '../wording.js';
import { checkNameFree, claimName, freeName, type Named, playersAndNames } from './name-claims.js';
import { checkSecondThoughtsLeft, noteSecondThought } from './second-thoughts.js';

const naming = { playerId: uuid, nameDigest: hex32 };
const points = whole(0, LIMITS.points);
const count = whole(0, LIMITS.gameCount);
const groupDigest = Type.Optional(hex32);
const newcomer = exactly({
  ...naming,
  played: count,
  won: count,
  lost: count,
  tied: count,
  points,
  groupDigest,
});
type Newcomer = Static<typeof newcomer>;

function theNames(data: { nameDigest?: string; groupDigest?: string }): { is: 'name'; digest?: string }[] {
  return [data.nameDigest, data.groupDigest].map((digest) => ({ is: 'name', digest }));
}

function enrol(state: LeagueState, data: Newcomer, reached: number): void {
  const { playerId: id, groupDigest, nameDigest, played, won, lost, tied, points } = data;
  const name = claimName(state, data);
  state.players.set(id, {
    id,
    name,
    nameDigest,
    status: 'active',
    played,
    won,
    lost,
    tied,
    points,
    reached,
    bids: [],
    keyIds: [],
    ...(groupDigest && { groupDigest, group: state.texts.get(groupDigest) }),
  });
}

function gamesText({ played, won, lost, tied }: Newcomer): string {
  if (played + won + lost + tied === 0) return 'no games';
  return `${counted(played, 'game')} (${won} won, ${lost} lost, ${tied} tied)`;
}

export const PlayerAdded = defineEvent({
  type: 'PlayerAdded',
  shape: exactly({ ...naming, points, groupDigest, invitationId: Type.Optional(uuid) }),
  refers: ({ playerId, invitationId }) => ({
    players: [playerId],
    invitations: invitationId ? [invitationId] : [],
  }),
  creates: 'players',
  texts: theNames,
  evolve(state, data, { position }) {
    enrol(state, { played: 0, won: 0, lost: 0, tied: 0, ...data }, position);
    const invitation = data.invitationId && state.invitations.get(data.invitationId);
    if (invitation) state.invitations.set(invitation.id, { ...invitation, uses: invitation.uses + 1 });
  },
  sentence(data, page) {
    const way = data.invitationId ? `, by the invitation ${data.invitationId.slice(0, 8)}` : '';
    return `${nameOf(data, page)} joined the league with ${counted(data.points, 'point')}${way}.`;
  },
});

const PlayerImported = defineEvent({
  type: 'PlayerImported',
  shape: newcomer,
  refers: thePlayer,
  creates: 'players',
  texts: theNames,
  inBulk: true,
  evolve: (state, data, { position }) => enrol(state, data, position),
  sentence: (data, page) =>
    `${nameOf(data, page)} was imported with ${counted(data.points, 'point')} and ${gamesText(data)}.`,
});

const PlayerRenamed = defineEvent({
  type: 'PlayerRenamed',
  shape: exactly(naming),
  refers: thePlayer,
  texts: theNames,
  evolve(state, data, { atMs }) {
    noteSecondThought(state, data.playerId, atMs);
    freeName(state, data.playerId);
    changePlayer(state, data.playerId, { nameDigest: data.nameDigest, name: claimName(state, data) });
  },
  sentence(data, page, position) {
    if (page.texts[data.nameDigest] === undefined) return `${nameOf(data, page)} was renamed.`;
    const formerName = oneLine(page.formerNames?.[position] ?? 'A player');
    return `${formerName} was renamed to ${nameOf(data, page)}.`;
  },
});

const PlayerGrouped = defineEvent({
  type: 'PlayerGrouped',
  shape: exactly({ playerId: uuid, groupDigest }),
  refers: thePlayer,
  texts: theNames,
  evolve: (state, { playerId, groupDigest }) =>
    changePlayer(state, playerId, { groupDigest, group: state.texts.get(groupDigest ?? '') }),
  sentence({ playerId, groupDigest }, page) {
    const change =
      groupDigest === undefined
        ? 'taken out of their group'
        : `put in the group ${oneLine(page.texts[groupDigest] ?? 'of an erased name')}`;
    return `${nameOf({ playerId }, page)} was ${change}.`;
  },
});

/** The id itself lies beside the log, and not even its digest is here. */
const ExternalIdChanged = defineEvent({
  type: 'ExternalIdChanged',
  shape: exactly({ playerId: uuid }),
  refers: thePlayer,
  evolve: () => undefined,
  sentence: (data, page) => `The external id of ${nameOf(data, page)} was changed.`,
});

export function checkNewcomer(state: LeagueState, named: Named): void {
  if (state.players.get(named.playerId)) throw invalidField('playerId', `The id ${named.playerId} is taken.`);
  checkNameFree(state, named);
}

const addPlayer = defineCommand<{ type: 'AddPlayer'; groupDigest?: string } & Named>({
  type: 'AddPlayer',
  givenBy: 'organiser',
  alsoBy: 'scorer',
  needs: (command, texts) => playersAndNames([command], texts),
  creates: 'players',
  *decide(state, command, context) {
    const { playerId, nameDigest, groupDigest } = command;
    if (keyOf(state, context.actor)?.role === 'scorer') checkLeagueOpen(state, 'players');
    checkNewcomer(state, command);
    yield PlayerAdded.of({ playerId, nameDigest, points: leagueOf(state).startingPoints, groupDigest });
  },
  ...recognisedBy(PlayerAdded),
});

const importPlayers = defineCommand<{ type: 'ImportPlayers'; players: Newcomer[] }>({
  type: 'ImportPlayers',
  givenBy: 'organiser',
  needs: ({ players }, texts) => playersAndNames(players, texts),
  creates: 'players',
  *decide(state, { players }) {
    for (const data of players) {
      checkNewcomer(state, data);
      yield PlayerImported.of(data);
    }
  },
  beginsWith: [PlayerImported.type],
  recognise: (events) => ({ players: events.flatMap((event) => PlayerImported.dataOf(event) ?? []) }),
});

const renamePlayer = defineCommand<{ type: 'RenamePlayer' } & Named>({
  type: 'RenamePlayer',
  givenBy: 'organiser',
  needs: (command, texts) => playersAndNames([command], texts),
  playerMay: (state, command, playerId) => command.playerId === playerId && leagueOf(state).selfRename,
  *decide(state, command, context) {
    const { playerId, nameDigest } = command;
    const player = activePlayerOf(state, playerId);
    if (keyOf(state, context.actor)?.role === 'player') checkSecondThoughtsLeft(player, context);
    checkNameFree(state, command);
    yield PlayerRenamed.of({ playerId, nameDigest });
  },
  ...recognisedBy(PlayerRenamed),
});

const groupPlayer = defineCommand<{ type: 'GroupPlayer'; playerId: string; groupDigest?: string }>({
  type: 'GroupPlayer',
  givenBy: 'organiser',
  needs: thePlayer,
  *decide(state, { playerId, groupDigest }, { replay }) {
    const isSame = activePlayerOf(state, playerId).group === state.texts.get(groupDigest ?? '');
    if (replay || !isSame) yield PlayerGrouped.of({ playerId, groupDigest });
  },
  ...recognisedBy(PlayerGrouped),
});

const changeExternalId = defineCommand<{ type: 'ChangeExternalId'; playerId: string }>({
  type: 'ChangeExternalId',
  givenBy: 'organiser',
  needs: thePlayer,
  *decide(state, { playerId }) {
    yield ExternalIdChanged.of({ playerId: activePlayerOf(state, playerId).id });
  },
  ...recognisedBy(ExternalIdChanged),
});

export const EXTERNAL_ID_RECORD = {
  record: 'external-id',
  fields: { playerId: uuid, externalId: Type.String() },
};

export const PLAYERS = {
  events: [PlayerAdded, PlayerImported, PlayerRenamed, PlayerGrouped, ExternalIdChanged],
  commands: [addPlayer, importPlayers, renamePlayer, groupPlayer, changeExternalId],
  backupRecords: [EXTERNAL_ID_RECORD],
};
