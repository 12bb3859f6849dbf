import { type Static, Type } from '@sinclair/typebox';
import { type Context, defineCommand } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, instant, jsonObject, matching, oneOf, uuid, whole } from '../fields.js';
import { LIMITS, SLUG_PATTERN } from '../limits.js';
import { anyKind } from '../play/kinds.js';
import { leaveGame } from '../play/leaving.js';
import { pairedTerms } from '../play/queue.js';
import { invalidField, Refusal } from '../refusal.js';
import { activePlayerOf, gameOf, leagueOf, type LeagueState, playerOf, type References } from '../state.js';
import { counted, nameOf, titleOf } from '../wording.js';
import {
  changeTournament,
  placeOfPairing,
  theTournament,
  type Tournament,
  TOURNAMENT_FORMATS,
  tournamentOf,
} from './records.js';

export const tournamentLabel = matching(SLUG_PATTERN);

export const entrants = Type.Array(uuid, { maxItems: LIMITS.entrants });

const created = exactly({
  label: tournamentLabel,
  kind: anyKind,
  rules: Type.Optional(whole(1)),
  terms: Type.Optional(jsonObject),
  format: oneOf(TOURNAMENT_FORMATS),
  playerIds: entrants,
  rounds: Type.Optional(whole(1, LIMITS.entrants)),
  gamesPerPairing: whole(1, LIMITS.gamesPerPairing),
  turnSeconds: whole(1, LIMITS.turnSeconds),
  startsAt: Type.Optional(instant),
});

const TournamentCreated = defineEvent({
  type: 'TournamentCreated',
  shape: created,
  refers: theTournament,
  creates: 'tournaments',
  evolve: (state, data) =>
    state.tournaments.set(data.label, { ...data, status: 'open', withdrawn: [], sizes: [] }),
  sentence: ({ label, kind, format, playerIds }, { titles }) =>
    `The ${format} tournament "${label}" was created, of ${titleOf(kind, titles)}, with ${counted(playerIds.length, 'entrant')}.`,
});

const entry = exactly({ label: tournamentLabel, playerId: uuid });

const theEntry = ({ label, playerId }: Static<typeof entry>): References => ({
  tournaments: [label],
  players: [playerId],
});

const TournamentEntered = defineEvent({
  type: 'TournamentEntered',
  shape: entry,
  refers: theEntry,
  evolve: (state, { label, playerId }) =>
    changeTournament(state, label, { playerIds: [...tournamentOf(state, label).playerIds, playerId] }),
  sentence: (data, page) => `${nameOf(data, page)} entered the tournament "${data.label}".`,
});

const TournamentLeft = defineEvent({
  type: 'TournamentLeft',
  shape: entry,
  refers: theEntry,
  evolve(state, { label, playerId }) {
    const { status, playerIds, withdrawn } = tournamentOf(state, label);
    changeTournament(
      state,
      label,
      status === 'open'
        ? { playerIds: playerIds.filter((id) => id !== playerId) }
        : { withdrawn: [...withdrawn, playerId] },
    );
  },
  sentence: (data, page) => `${nameOf(data, page)} withdrew from the tournament "${data.label}".`,
});

export function tournamentClosed({ status }: Tournament): Refusal {
  return new Refusal(
    'tournament-closed',
    status === 'open' || status === 'running'
      ? 'This tournament has started.'
      : `This tournament is ${status}.`,
  );
}

function checkSize(format: Tournament['format'], size: number): void {
  const most = format === 'round-robin' ? LIMITS.entrantsOfARoundRobin : LIMITS.entrants;
  if (size > most)
    throw new Refusal('limit-exceeded', `A ${format} tournament takes at most ${most} players.`);
}

type Create = { type: 'CreateTournament' } & Omit<Static<typeof created>, 'turnSeconds'> & {
    turnSeconds?: number;
  };

function gameOfTournament(
  state: LeagueState,
  { kind, rules, terms }: Create,
  context: Context,
): Pick<Tournament, 'rules' | 'terms'> {
  const isOutside = rules === undefined && leagueOf(state).outsideGames.some((game) => game.kind === kind);
  if (isOutside && terms) throw invalidField('terms', 'A game that is played elsewhere takes no terms.');
  if (isOutside) return {};
  const agreed = pairedTerms({ kind, rules, terms, bid: 0 }, context);
  return { rules: agreed.rules, terms: agreed.terms };
}

const createTournament = defineCommand<Create>({
  type: 'CreateTournament',
  givenBy: 'organiser',
  needs: ({ label, playerIds }) => ({ tournaments: [label], players: playerIds }),
  *decide(state, command, context) {
    const {
      label,
      kind,
      format,
      playerIds,
      rounds,
      gamesPerPairing,
      startsAt,
      turnSeconds = leagueOf(state).turnSeconds,
    } = command;
    if (state.tournaments.get(label))
      throw new Refusal('tournament-exists', `The label ${label} is taken. Choose another label.`);
    if (rounds !== undefined && format !== 'swiss')
      throw invalidField('rounds', 'rounds is for a Swiss. The other formats have as many as they need.');
    if (startsAt !== undefined && !(Date.parse(startsAt) > context.nowMs))
      throw invalidField('startsAt', 'startsAt must be in the future.');
    if (new Set(playerIds).size < playerIds.length)
      throw invalidField('playerIds', 'playerIds must name each player once.');
    checkSize(format, playerIds.length);
    for (const playerId of playerIds) activePlayerOf(state, playerId);
    yield TournamentCreated.of({
      label,
      kind,
      ...gameOfTournament(state, command, context),
      format,
      playerIds,
      rounds,
      gamesPerPairing,
      turnSeconds,
      startsAt,
    });
  },
  beginsWith: [TournamentCreated.type],
  recognise: ([first]) => TournamentCreated.dataOf(first),
});

const ofAnEntry = {
  givenBy: 'organiser',
  playerMay: (_state: LeagueState, command: Static<typeof entry>, playerId: string) =>
    command.playerId === playerId,
  needs: theEntry,
} as const;

const enterTournament = defineCommand<{ type: 'EnterTournament' } & Static<typeof entry>>({
  type: 'EnterTournament',
  ...ofAnEntry,
  *decide(state, { label, playerId }, { nowMs }) {
    const tournament = tournamentOf(state, label);
    activePlayerOf(state, playerId);
    if (tournament.status !== 'open' || Date.parse(tournament.startsAt ?? '') <= nowMs)
      throw tournamentClosed(tournament);
    if (tournament.playerIds.includes(playerId))
      throw new Refusal('already-entered', 'This player has entered already.');
    checkSize(tournament.format, tournament.playerIds.length + 1);
    yield TournamentEntered.of({ label, playerId });
  },
  beginsWith: [TournamentEntered.type],
  recognise: ([first]) => TournamentEntered.dataOf(first),
});

const leaveTournament = defineCommand<{ type: 'LeaveTournament' } & Static<typeof entry>>({
  type: 'LeaveTournament',
  ...ofAnEntry,
  *decide(state, { label, playerId }, context) {
    const tournament = tournamentOf(state, label);
    if (tournament.status === 'finished' || tournament.status === 'cancelled')
      throw tournamentClosed(tournament);
    if (!tournament.playerIds.includes(playerId) || tournament.withdrawn.includes(playerId))
      throw new Refusal('not-entered', 'This player is not in this tournament.');
    yield TournamentLeft.of({ label, playerId });
    for (const { gameId } of playerOf(state, playerId).bids) {
      const game = gameOf(state, gameId);
      if (game.status === 'playing' && placeOfPairing(game.pairing ?? '').label === label)
        yield* leaveGame(state, game, [playerId], 'resigned', context);
    }
  },
  beginsWith: [TournamentLeft.type],
  recognise: ([first]) => TournamentLeft.dataOf(first),
});

export const ENTRIES = {
  events: [TournamentCreated, TournamentEntered, TournamentLeft],
  commands: [createTournament, enterTournament, leaveTournament],
};
