import { type Static, Type } from '@sinclair/typebox';
import { type Context, defineCommand, recognisedBy } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, flag, instant, jsonObject, matching, oneOf, uuid, whole } from '../fields.js';
import { checkLeagueOpen } from '../games/allowance.js';
import { anyKind } from '../games/kinds.js';
import { leaveGame } from '../games/leaving.js';
import { pairedTerms } from '../games/queue.js';
import { LIMITS, SLUG_PATTERN } from '../limits.js';
import { checkSecondThoughtsLeft, noteSecondThought } from '../players/second-thoughts.js';
import { invalidField, Refusal } from '../refusal.js';
import { eligiblePlayerOf, gameOf, leagueOf, type LeagueState, playerOf, type References } from '../state.js';
import { counted, nameOf, titleOf } from '../wording.js';
import {
  changeTournament,
  hasAResult,
  MOST_SEATS_AT_A_TABLE,
  placeOfPairing,
  presentRoundOf,
  roundsAsAsked,
  type SCORINGS,
  theOpenRound,
  theTournament,
  type Tournament,
  TOURNAMENT_FORMATS,
  tournamentOf,
} from './records.js';

export const tournamentLabel = matching(SLUG_PATTERN);

export const entrants = Type.Array(uuid, { maxItems: LIMITS.entrants });

export const tournamentTitle = Type.String({ minLength: 1, maxLength: 4 * LIMITS.nameCharacters });

const created = exactly({
  label: tournamentLabel,
  title: Type.Optional(tournamentTitle),
  hold: Type.Optional(flag),
  kind: anyKind,
  rules: Type.Optional(whole(1)),
  terms: Type.Optional(jsonObject),
  format: oneOf(TOURNAMENT_FORMATS),
  scoring: Type.Optional(Type.Literal('scores')),
  seats: Type.Optional(whole(3, MOST_SEATS_AT_A_TABLE)),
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
  sentence: ({ label, kind, format, scoring, seats, playerIds }, { titles }) =>
    `The ${format} tournament "${label}" was created, of ${titleOf(kind, titles)}${seats ? ` at tables of ${seats}` : ''}${scoring ? ', ranked by scores' : ''}, with ${counted(playerIds.length, 'entrant')}.`,
});

const entry = exactly({ label: tournamentLabel, playerId: uuid });

export const theEntry = ({ label, playerId }: Static<typeof entry>): References => ({
  tournaments: [label],
  players: [playerId],
});

const TournamentEntered = defineEvent({
  type: 'TournamentEntered',
  shape: entry,
  refers: theEntry,
  evolve(state, { label, playerId }) {
    const tournament = tournamentOf(state, label);
    const { playerIds, withdrawn, askedRounds } = tournament;
    changeTournament(
      state,
      label,
      withdrawn.includes(playerId)
        ? { withdrawn: withdrawn.filter((id) => id !== playerId) }
        : {
            playerIds: [...playerIds, playerId],
            ...(askedRounds !== undefined && roundsAsAsked(tournament, askedRounds, playerIds.length + 1)),
          },
    );
  },
  sentence: (data, page) => `${nameOf(data, page)} entered the tournament "${data.label}".`,
});

export const TournamentLeft = defineEvent({
  type: 'TournamentLeft',
  shape: entry,
  refers: theEntry,
  evolve(state, { label, playerId }, { atMs }) {
    noteSecondThought(state, playerId, atMs);
    const { status, playerIds, withdrawn, absences } = tournamentOf(state, label);
    changeTournament(
      state,
      label,
      status === 'open'
        ? {
            playerIds: playerIds.filter((id) => id !== playerId),
            absences: absences?.filter((each) => each.playerId !== playerId),
          }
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

export function checkNotOver(tournament: Tournament): void {
  if (tournament.status === 'finished' || tournament.status === 'cancelled')
    throw tournamentClosed(tournament);
}

export function checkSwiss({ format }: Tournament, what: string): void {
  if (format !== 'swiss')
    throw new Refusal(
      'wrong-format',
      `Only a Swiss has ${what}. In a ${format}, whoever misses a game forfeits it.`,
    );
}

function isEntered({ playerIds, withdrawn }: Tournament, playerId: string): boolean {
  return playerIds.includes(playerId) && !withdrawn.includes(playerId);
}

export function checkEntered(tournament: Tournament, playerId: string): void {
  if (!isEntered(tournament, playerId))
    throw new Refusal('not-entered', 'This player is not in this tournament.');
}

function checkTakesEntries(state: LeagueState, tournament: Tournament, { nowMs }: Context): void {
  const { format, status, startsAt = '', sizes, rounds } = tournament;
  checkNotOver(tournament);
  if (format !== 'swiss' && (status === 'running' || Date.parse(startsAt) <= nowMs))
    throw tournamentClosed(tournament);
  if (sizes.length === rounds && presentRoundOf(state, tournament).some(hasAResult))
    throw new Refusal('tournament-closed', 'The last round has a result, so it is too late to enter.');
}

function checkSize(format: Tournament['format'], size: number): void {
  const most = format === 'round-robin' ? LIMITS.entrantsOfARoundRobin : LIMITS.entrants;
  if (size > most)
    throw new Refusal('limit-exceeded', `A ${format} tournament takes at most ${most} players.`);
}

export function checkSettings(
  state: LeagueState,
  {
    format,
    playerIds = [],
    rounds,
    startsAt,
  }: Pick<Tournament, 'format' | 'rounds' | 'startsAt'> & { playerIds?: string[] },
  { nowMs }: Context,
): void {
  if (rounds !== undefined && format !== 'swiss')
    throw invalidField('rounds', 'rounds is for a Swiss. The other formats have as many as they need.');
  if (startsAt !== undefined && !(Date.parse(startsAt) > nowMs))
    throw invalidField('startsAt', 'startsAt must be in the future.');
  if (new Set(playerIds).size < playerIds.length)
    throw invalidField('playerIds', 'playerIds must name each player once.');
  checkSize(format, playerIds.length);
  for (const playerId of playerIds) eligiblePlayerOf(state, playerId);
}

type Create = { type: 'CreateTournament' } & Omit<Static<typeof created>, 'turnSeconds' | 'scoring'> & {
    scoring?: (typeof SCORINGS)[number];
    turnSeconds?: number;
  };

function gameOfTournament(
  state: LeagueState,
  { kind, rules, terms, scoring, seats }: Create,
  context: Context,
): Pick<Tournament, 'rules' | 'terms'> {
  const isOutside = rules === undefined && leagueOf(state).outsideGames.some((game) => game.kind === kind);
  if (isOutside && terms) throw invalidField('terms', 'A game that is played elsewhere takes no terms.');
  if (isOutside && scoring === 'scores')
    throw invalidField(
      'scoring',
      'Only a game that the service runs can be ranked by its scores. Rank this one by results.',
    );
  if (isOutside) return {};
  const agreed = pairedTerms({ kind, rules, terms, seats, bid: 0 }, context);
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
      seats = 2,
      turnSeconds = leagueOf(state).turnSeconds,
    } = command;
    if (state.tournaments.get(label))
      throw new Refusal('tournament-exists', `The label ${label} is taken. Choose another label.`);
    checkSettings(state, command, context);
    if (seats > 2 && format !== 'swiss')
      throw invalidField('seats', `Only a Swiss has more than 2 seats. A ${format} is played in pairs.`);
    if (playerIds.length > 0) checkLeagueOpen(state, 'tournament entries');
    yield TournamentCreated.of({
      label,
      title: command.title,
      hold: command.hold,
      kind,
      ...gameOfTournament(state, command, context),
      format,
      scoring: command.scoring === 'scores' ? 'scores' : undefined,
      seats: seats > 2 ? seats : undefined,
      playerIds,
      rounds,
      gamesPerPairing,
      turnSeconds,
      startsAt,
    });
  },
  ...recognisedBy(TournamentCreated),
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
  thenNeeds: theOpenRound,
  *decide(state, { label, playerId }, context) {
    const tournament = tournamentOf(state, label);
    const player = eligiblePlayerOf(state, playerId);
    checkTakesEntries(state, tournament, context);
    if (isEntered(tournament, playerId))
      throw new Refusal('already-entered', 'This player has entered already.');
    checkLeagueOpen(state, 'tournament entries');
    checkSecondThoughtsLeft(player, context);
    checkSize(tournament.format, new Set([...tournament.playerIds, playerId]).size);
    yield TournamentEntered.of({ label, playerId });
  },
  ...recognisedBy(TournamentEntered),
});

const leaveTournament = defineCommand<{ type: 'LeaveTournament' } & Static<typeof entry>>({
  type: 'LeaveTournament',
  ...ofAnEntry,
  *decide(state, { label, playerId }, context) {
    const tournament = tournamentOf(state, label);
    checkNotOver(tournament);
    checkEntered(tournament, playerId);
    yield TournamentLeft.of({ label, playerId });
    for (const { gameId } of playerOf(state, playerId).bids) {
      const game = gameOf(state, gameId);
      const hasLeft = game.seats.some((seat) => seat.playerId === playerId && seat.forfeited);
      if (game.status === 'playing' && !hasLeft && placeOfPairing(game.pairing ?? '').label === label)
        yield* leaveGame(state, game, [playerId], 'resigned', context);
    }
  },
  ...recognisedBy(TournamentLeft),
});

export const ENTRIES = {
  events: [TournamentCreated, TournamentEntered, TournamentLeft],
  commands: [createTournament, enterTournament, leaveTournament],
};
