import { type Static, Type } from '@sinclair/typebox';
import { defineCommand } from './command.js';
import { defineEvent, thePlayer, withOnly } from './event.js';
import { exactly, hex32, uuid, whole } from './fields.js';
import { LIMITS } from './limits.js';
import { checkNameFree, claimName, freeName, holdersOf, type Named, playersAndNames } from './name-claims.js';
import { invalidField } from './refusal.js';
import { activePlayerOf, changePlayer, leagueOf, type LeagueState } from './state.js';
import { counted, nameOf, oneLine } from './wording.js';

const naming = { playerId: uuid, nameDigest: hex32 };
const points = whole(0, LIMITS.points);
const count = whole(0, LIMITS.gameCount);
const apart = Type.Optional(Type.Literal(true));
const details = { apart, groupDigest: Type.Optional(hex32) };
const imported = { ...naming, played: count, won: count, lost: count, tied: count, points };
const newcomer = exactly({ ...imported, ...details });
type Newcomer = Static<typeof newcomer>;

function theNames({
  nameDigest,
  groupDigest,
}: {
  nameDigest?: string;
  groupDigest?: string;
}): { is: 'name'; digest?: string }[] {
  return [nameDigest, groupDigest].map((digest) => ({ is: 'name', digest }));
}

function enrol(state: LeagueState, data: Newcomer, reached: number): void {
  const { playerId: id, apart, groupDigest, nameDigest, played, won, lost, tied, points } = data;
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
    ...(apart && { apart }),
    ...(groupDigest && { groupDigest, group: state.texts.get(groupDigest) }),
  });
}

function gamesText({ played, won, lost, tied }: Newcomer): string {
  if (played + won + lost + tied === 0) return 'no games';
  return `${counted(played, 'game')} (${won} won, ${lost} lost, ${tied} tied)`;
}

export const PlayerAdded = defineEvent({
  type: 'PlayerAdded',
  shape: exactly({ ...naming, points, ...details, invitationId: Type.Optional(uuid) }),
  older: [withOnly({ ...naming, points })],
  refers: ({ playerId, invitationId }) => ({
    players: [playerId],
    invitations: invitationId ? [invitationId] : [],
  }),
  creates: 'players',
  texts: theNames,
  evolve(state, data, { position }) {
    enrol(state, { ...data, played: 0, won: 0, lost: 0, tied: 0 }, position);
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
  older: [withOnly(imported)],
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
  shape: exactly({ ...naming, apart }),
  older: [withOnly(naming)],
  refers: thePlayer,
  texts: theNames,
  evolve(state, data) {
    freeName(state, data.playerId);
    changePlayer(state, data.playerId, {
      nameDigest: data.nameDigest,
      apart: data.apart,
      name: claimName(state, data),
    });
  },
  sentence(data, page, position) {
    if (page.texts[data.nameDigest] === undefined) return `${nameOf(data, page)} was renamed.`;
    const formerName = oneLine(page.formerNames?.[position] ?? 'A player');
    return `${formerName} was renamed to ${nameOf(data, page)}.`;
  },
});

const PlayerGrouped = defineEvent({
  type: 'PlayerGrouped',
  shape: exactly({ playerId: uuid, groupDigest: Type.Optional(hex32) }),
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

export function checkNewcomer(state: LeagueState, named: Named): true | undefined {
  if (state.players.get(named.playerId)) throw invalidField('playerId', `The id ${named.playerId} is taken.`);
  return checkNameFree(state, named);
}

const addPlayer = defineCommand<{ type: 'AddPlayer'; groupDigest?: string } & Named>({
  type: 'AddPlayer',
  givenBy: 'organiser',
  alsoBy: 'scorer',
  needs: (command, texts) => playersAndNames([command], texts),
  creates: 'players',
  thenNeeds: (state, command) => holdersOf(state, [command]),
  *decide(state, command) {
    const { playerId, nameDigest, groupDigest } = command;
    yield PlayerAdded.of({
      playerId,
      nameDigest,
      points: leagueOf(state).startingPoints,
      groupDigest,
      apart: checkNewcomer(state, command),
    });
  },
  beginsWith: [PlayerAdded.type],
  recognise: ([first]) => PlayerAdded.dataOf(first),
});

const importPlayers = defineCommand<{ type: 'ImportPlayers'; players: Newcomer[] }>({
  type: 'ImportPlayers',
  givenBy: 'organiser',
  needs: ({ players }, texts) => playersAndNames(players, texts),
  creates: 'players',
  thenNeeds: (state, { players }) => holdersOf(state, players),
  *decide(state, { players }) {
    for (const data of players) {
      const apart = checkNewcomer(state, data);
      yield PlayerImported.of(apart ? { ...data, apart } : data);
    }
  },
  beginsWith: [PlayerImported.type],
  recognise: (events) => ({ players: events.flatMap((event) => PlayerImported.dataOf(event) ?? []) }),
});

const renamePlayer = defineCommand<{ type: 'RenamePlayer' } & Named>({
  type: 'RenamePlayer',
  givenBy: 'organiser',
  needs: (command, texts) => playersAndNames([command], texts),
  thenNeeds: (state, command) => holdersOf(state, [command]),
  playerMay: (state, command, playerId) => command.playerId === playerId && leagueOf(state).selfRename,
  *decide(state, command) {
    const { playerId, nameDigest } = command;
    activePlayerOf(state, playerId);
    yield PlayerRenamed.of({ playerId, nameDigest, apart: checkNameFree(state, command) });
  },
  beginsWith: [PlayerRenamed.type],
  recognise: ([first]) => PlayerRenamed.dataOf(first),
});

const groupPlayer = defineCommand<{ type: 'GroupPlayer'; playerId: string; groupDigest?: string }>({
  type: 'GroupPlayer',
  givenBy: 'organiser',
  needs: thePlayer,
  *decide(state, { playerId, groupDigest }, { replay }) {
    const isSame = activePlayerOf(state, playerId).group === state.texts.get(groupDigest ?? '');
    if (replay || !isSame) yield PlayerGrouped.of({ playerId, groupDigest });
  },
  beginsWith: [PlayerGrouped.type],
  recognise: ([first]) => PlayerGrouped.dataOf(first),
});

const changeExternalId = defineCommand<{ type: 'ChangeExternalId'; playerId: string }>({
  type: 'ChangeExternalId',
  givenBy: 'organiser',
  needs: thePlayer,
  *decide(state, { playerId }) {
    yield ExternalIdChanged.of({ playerId: activePlayerOf(state, playerId).id });
  },
  beginsWith: [ExternalIdChanged.type],
  recognise: ([first]) => ExternalIdChanged.dataOf(first),
});

export const PLAYERS = {
  events: [PlayerAdded, PlayerImported, PlayerRenamed, PlayerGrouped, ExternalIdChanged],
  commands: [addPlayer, importPlayers, renamePlayer, groupPlayer, changeExternalId],
};
