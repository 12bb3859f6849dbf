import type { Static } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { checkSecondThoughtsLeft, noteSecondThought } from '../players/second-thoughts.js';
import { invalidField, Refusal } from '../refusal.js';
import { keyOf } from '../rights.js';
import { eligiblePlayerOf, type LeagueState, playerOf } from '../state.js';
import { nameOf } from '../wording.js';
import { checkEntered, checkNotOver, checkSwiss, theEntry, tournamentLabel } from './entries.js';
import {
  type Absence,
  changeTournament,
  hasAResult,
  isOfFirstEdition,
  presentRoundOf,
  theOpenRound,
  type Tournament,
  tournamentOf,
} from './records.js';

const place = { label: tournamentLabel, playerId: uuid, round: whole(1, LIMITS.entrants) };
const takenBack = exactly(place);
const noted = exactly({ ...place, halves: whole(0, 1) });

type Place = Static<typeof takenBack>;

function absenceAt(state: LeagueState, { label, playerId, round }: Place): Absence | undefined {
  return tournamentOf(state, label).absences?.find(
    (each) => each.playerId === playerId && each.round === round,
  );
}

function otherAbsences(state: LeagueState, at: Place): Absence[] {
  const own = absenceAt(state, at);
  return tournamentOf(state, at.label).absences?.filter((each) => each !== own) ?? [];
}

const AbsenceNoted = defineEvent({
  type: 'AbsenceNoted',
  shape: noted,
  refers: theEntry,
  evolve(state, data) {
    const { label, playerId, round, halves } = data;
    changeTournament(state, label, {
      absences: [...otherAbsences(state, data), { playerId, round, points: halves / 2 }],
    });
  },
  sentence: (data, page) =>
    `${nameOf(data, page)} was marked absent from round ${data.round} of the tournament "${data.label}"${data.halves > 0 ? ', for half a point' : ''}.`,
});

const AbsenceTakenBack = defineEvent({
  type: 'AbsenceTakenBack',
  shape: takenBack,
  refers: theEntry,
  evolve(state, data, { atMs }) {
    noteSecondThought(state, data.playerId, atMs);
    changeTournament(state, data.label, { absences: otherAbsences(state, data) });
  },
  sentence: (data, page) =>
    `The absence of ${nameOf(data, page)} from round ${data.round} of the tournament "${data.label}" was taken back.`,
});

function checkRound({ sizes, rounds = LIMITS.entrants }: Tournament, round: number): void {
  if (round < sizes.length)
    throw invalidField('round', `Round ${round} is over. Name round ${sizes.length}, or a later one.`);
  if (round > rounds) throw invalidField('round', `round must be at most ${rounds}, which is the last.`);
}

function checkNotPlayed(state: LeagueState, { label, playerId, round }: Place): void {
  const tournament = tournamentOf(state, label);
  const own = presentRoundOf(state, tournament).find(({ playerIds }) => playerIds.includes(playerId));
  if (round === tournament.sizes.length && own && hasAResult(own))
    throw new Refusal('round-begun', `This player has a result in round ${round}. Void it first.`);
}

const noteAbsence = defineCommand<{ type: 'NoteAbsence' } & Static<typeof noted>>({
  type: 'NoteAbsence',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId && command.halves === 0,
  needs: theEntry,
  thenNeeds: theOpenRound,
  *decide(state, command, context) {
    const { label, playerId, round, halves } = command;
    const tournament = tournamentOf(state, label);
    checkSwiss(tournament, 'absences');
    checkNotOver(tournament);
    eligiblePlayerOf(state, playerId);
    checkEntered(tournament, playerId);
    checkRound(tournament, round);
    checkNotPlayed(state, command);
    if (halves > 0 && isOfFirstEdition(tournament))
      throw invalidField(
        'points',
        'points must be 0: this tournament started under rules that give nothing for an absence.',
      );
    const before = absenceAt(state, command);
    if (keyOf(state, context.actor)?.playerId !== undefined) {
      if (before) throw invalidField('round', `You are marked absent from round ${round} already.`);
      checkSecondThoughtsLeft(playerOf(state, playerId), context);
    }
    if (otherAbsences(state, command).length >= LIMITS.absencesInATournament)
      throw new Refusal(
        'limit-exceeded',
        `A tournament takes at most ${LIMITS.absencesInATournament} absences. Withdraw those who stay away.`,
      );
    yield AbsenceNoted.of({ label, playerId, round, halves });
  },
  ...recognisedBy(AbsenceNoted),
});

const takeBackAbsence = defineCommand<{ type: 'TakeBackAbsence' } & Place>({
  type: 'TakeBackAbsence',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId,
  needs: theEntry,
  *decide(state, command) {
    const { label, playerId, round } = command;
    const tournament = tournamentOf(state, label);
    checkNotOver(tournament);
    if (!absenceAt(state, command))
      throw new Refusal('absence-not-found', 'This player is not marked absent from this round.');
    if (round < tournament.sizes.length)
      throw new Refusal('tournament-closed', `Round ${round} is over, so its absences stand.`);
    yield AbsenceTakenBack.of({ label, playerId, round });
  },
  ...recognisedBy(AbsenceTakenBack),
});

export const ABSENCES = {
  events: [AbsenceNoted, AbsenceTakenBack],
  commands: [noteAbsence, takeBackAbsence],
};
