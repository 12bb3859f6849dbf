import type { Static } from '@sinclair/typebox';
import { defineCommand } from './command.js';
import { defineEvent, thePlayer } from './event.js';
import { exactly, hex32, uuid, whole } from './fields.js';
import { LIMITS } from './limits.js';
import { erasedName, lookupName } from './names.js';
import { invalidField, Refusal } from './refusal.js';
import {
  activePlayerOf,
  changePlayer,
  leagueOf,
  type LeagueState,
  playerOf,
  type References,
  type Texts,
} from './state.js';
import { counted, nameOf, oneLine } from './wording.js';

export interface Named {
  playerId: string;
  nameDigest: string;
}

const naming = { playerId: uuid, nameDigest: hex32 };
const points = whole(0, LIMITS.points);
const count = whole(0, LIMITS.gameCount);
const newcomer = exactly({ ...naming, played: count, won: count, lost: count, tied: count, points });
type Newcomer = Static<typeof newcomer>;

const theName = ({ nameDigest }: Named): [{ is: 'name'; digest: string }] => [
  { is: 'name', digest: nameDigest },
];

function claimName(state: LeagueState, { playerId, nameDigest }: Named): string {
  const name = state.texts.get(nameDigest);
  if (name !== undefined) state.names.set(lookupName(name), playerId);
  return name ?? erasedName(playerId);
}

export function freeName(state: LeagueState, playerId: string): void {
  state.names.set(lookupName(playerOf(state, playerId).name), undefined);
}

function enrol(state: LeagueState, data: Newcomer, reached: number): void {
  const { playerId: id, nameDigest, played, won, lost, tied, points } = data;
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
  });
}

function gamesText({ played, won, lost, tied }: Newcomer): string {
  if (played + won + lost + tied === 0) return 'no games';
  return `${counted(played, 'game')} (${won} won, ${lost} lost, ${tied} tied)`;
}

const PlayerAdded = defineEvent({
  type: 'PlayerAdded',
  shape: exactly({ ...naming, points }),
  refers: thePlayer,
  creates: 'players',
  texts: theName,
  evolve: (state, data, { position }) =>
    enrol(state, { ...data, played: 0, won: 0, lost: 0, tied: 0 }, position),
  sentence: (data, page) => `${nameOf(data, page)} joined the league with ${counted(data.points, 'point')}.`,
});

const PlayerImported = defineEvent({
  type: 'PlayerImported',
  shape: newcomer,
  refers: thePlayer,
  creates: 'players',
  texts: theName,
  inBulk: true,
  evolve: (state, data, { position }) => enrol(state, data, position),
  sentence: (data, page) =>
    `${nameOf(data, page)} was imported with ${counted(data.points, 'point')} and ${gamesText(data)}.`,
});

const PlayerRenamed = defineEvent({
  type: 'PlayerRenamed',
  shape: exactly(naming),
  refers: thePlayer,
  texts: theName,
  evolve(state, data) {
    freeName(state, data.playerId);
    changePlayer(state, data.playerId, { nameDigest: data.nameDigest, name: claimName(state, data) });
  },
  sentence(data, page, position) {
    if (page.texts[data.nameDigest] === undefined) return `${nameOf(data, page)} was renamed.`;
    const formerName = oneLine(page.formerNames?.[position] ?? 'A player');
    return `${formerName} was renamed to ${nameOf(data, page)}.`;
  },
});

function playersAndNames(namings: readonly Named[], texts: Texts): References {
  const names = namings.flatMap(({ nameDigest }) => texts.get(nameDigest) ?? []).map(lookupName);
  return { players: namings.map(({ playerId }) => playerId), names };
}

function checkNameFree(state: LeagueState, { playerId, nameDigest }: Named): void {
  const name = state.texts.get(nameDigest);
  if (name === undefined) return;
  const holder = state.names.get(lookupName(name));
  if (holder !== undefined && holder !== playerId) {
    throw new Refusal('player-exists', `Player ${name} already exists. Choose another name.`);
  }
}

function checkNewcomer(state: LeagueState, named: Named): void {
  if (state.players.get(named.playerId)) throw invalidField('playerId', `The id ${named.playerId} is taken.`);
  checkNameFree(state, named);
}

const addPlayer = defineCommand<{ type: 'AddPlayer' } & Named>({
  type: 'AddPlayer',
  givenBy: 'organiser',
  needs: (command, texts) => playersAndNames([command], texts),
  creates: 'players',
  *decide(state, { playerId, nameDigest }) {
    checkNewcomer(state, { playerId, nameDigest });
    yield PlayerAdded.of({ playerId, nameDigest, points: leagueOf(state).startingPoints });
  },
  beginsWith: [PlayerAdded.type],
  recognise: ([first]) => PlayerAdded.dataOf(first),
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
  *decide(state, { playerId, nameDigest }) {
    activePlayerOf(state, playerId);
    checkNameFree(state, { playerId, nameDigest });
    yield PlayerRenamed.of({ playerId, nameDigest });
  },
  beginsWith: [PlayerRenamed.type],
  recognise: ([first]) => PlayerRenamed.dataOf(first),
});

export const PLAYERS = {
  events: [PlayerAdded, PlayerImported, PlayerRenamed],
  commands: [addPlayer, importPlayers, renamePlayer],
};
