// A banned player stays in the league, with their name and points, but is on no board and may not play.
import { type Decision, defineCommand } from '../command.js';
import { defineEvent, theNote, thePlayer } from '../event.js';
import { exactly, hex32, uuid } from '../fields.js';
import { leaveEveryGame } from '../games/leaving.js';
import { freeName } from '../players/name-claims.js';
import { Refusal } from '../refusal.js';
import { PlayerReset } from '../seasons/ending.js';
import {
  changePlayer,
  eligiblePlayerOf,
  leagueOf,
  type LeagueState,
  playerNotFound,
  playerOf,
} from '../state.js';
import { TournamentLeft } from '../tournaments/entries.js';
import { nameOf, withNote } from '../wording.js';

export const PlayerBanned = defineEvent({
  type: 'PlayerBanned',
  shape: exactly({ playerId: uuid, noteDigest: hex32 }),
  refers: thePlayer,
  texts: theNote,
  evolve: (state, { playerId }, { position }) =>
    changePlayer(state, playerId, { banned: true, bannedAt: position }),
  sentence: (data, page) => withNote(`${nameOf(data, page)} was banned.`, page.texts[data.noteDigest]),
});

export const BanLifted = defineEvent({
  type: 'BanLifted',
  shape: exactly({ playerId: uuid }),
  refers: thePlayer,
  evolve(state, { playerId }) {
    if (playerOf(state, playerId).status === 'removed') freeName(state, playerId);
    changePlayer(state, playerId, { banned: undefined, bannedAt: undefined });
  },
  sentence: (data, page) => `The ban of ${nameOf(data, page)} was lifted.`,
});

export interface BanPlayer {
  type: 'BanPlayer';
  playerId: string;
  noteDigest: string;
  /** Tournaments that they have entered. The league's record lists only those that run. */
  entered: string[];
}

function tournamentsToLeave(state: LeagueState, { entered }: BanPlayer): string[] {
  return [...new Set([...entered, ...(leagueOf(state).running ?? [])])].sort();
}

function* withdraw(state: LeagueState, label: string, playerId: string): Decision {
  const tournament = state.tournaments.get(label);
  if (tournament?.status !== 'open' && tournament?.status !== 'running') return;
  if (tournament.playerIds.includes(playerId) && !tournament.withdrawn.includes(playerId))
    yield TournamentLeft.of({ label, playerId });
}

const banPlayer = defineCommand<BanPlayer>({
  type: 'BanPlayer',
  givenBy: 'organiser',
  needs: thePlayer,
  thenNeeds: (state, command) => [{ tournaments: tournamentsToLeave(state, command) }],
  *decide(state, command, context) {
    const { playerId, noteDigest } = command;
    eligiblePlayerOf(state, playerId);
    for (const label of tournamentsToLeave(state, command)) yield* withdraw(state, label, playerId);
    yield* leaveEveryGame(state, playerId, 'banned', context);
    yield PlayerBanned.of({ playerId, noteDigest });
  },
  endsWith: [PlayerBanned.type],
  recognise(events) {
    const ban = PlayerBanned.dataOf(events.at(-1));
    return ban && { ...ban, entered: events.flatMap((event) => TournamentLeft.dataOf(event)?.label ?? []) };
  },
});

const liftBan = defineCommand<{ type: 'LiftBan'; playerId: string }>({
  type: 'LiftBan',
  givenBy: 'organiser',
  needs: thePlayer,
  *decide(state, { playerId }) {
    const { status, bannedAt, points: held } = playerOf(state, playerId);
    const { resetAt = 0, startingPoints: points } = leagueOf(state);
    if (status === 'erased') throw playerNotFound(playerId);
    if (bannedAt === undefined) throw new Refusal('not-banned', 'This player is not banned. Check the id.');
    // A season's end resets only the players on its board, so they make up for one that they missed.
    if (status === 'active' && resetAt > bannedAt)
      yield PlayerReset.of({ playerId, delta: points - held, points, reason: 'reset' });
    yield BanLifted.of({ playerId });
  },
  endsWith: [BanLifted.type],
  recognise: (events) => BanLifted.dataOf(events.at(-1)),
});

export const BANS = { events: [PlayerBanned, BanLifted], commands: [banPlayer, liftBan] };
