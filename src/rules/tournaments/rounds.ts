import { Type } from '@sinclair/typebox';
import { type Context, type Decision, defineCommand } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, oneOf, uuid, whole } from '../fields.js';
import { LIMITS } from '../limits.js';
import { checkLeagueOpen } from '../play/allowance.js';
import { cancellation } from '../play/leaving.js';
import { Refusal } from '../refusal.js';
import { cutOffMs, overdueSeason } from '../seasons/ending.js';
import { gameOf, leagueOf, type LeagueState, type References } from '../state.js';
import { counted, listed, nameOf } from '../wording.js';
import { entrants, tournamentClosed, tournamentLabel } from './entries.js';
import { nextRound, roundCount } from './formats.js';
import {
  changeTournament,
  isDecided,
  isOut,
  openGameIn,
  openRoundIds,
  openRoundOf,
  pairingIdsOf,
  roundIds,
  roundsOf,
  theTournament,
  tournamentOf,
} from './records.js';
import { standingsOf } from './standings.js';

const CANCELLATIONS = {
  'too-few': ', with fewer than two entrants',
  closed: ', because the league was closed or had too many running',
  season: ' by the end of the season',
};

const TournamentStarted = defineEvent({
  type: 'TournamentStarted',
  shape: exactly({ label: tournamentLabel, playerIds: entrants, rounds: whole(1) }),
  refers: theTournament,
  evolve: (state, { label, playerIds, rounds }) =>
    changeTournament(state, label, { status: 'running', playerIds, rounds }),
  sentence: ({ label, playerIds, rounds }) =>
    `The tournament "${label}" started, with ${counted(playerIds.length, 'player')} and ${counted(rounds, 'round')}.`,
});

const RoundOpened = defineEvent({
  type: 'RoundOpened',
  shape: exactly({
    label: tournamentLabel,
    round: whole(1),
    pairings: Type.Array(Type.Array(uuid, { minItems: 1, maxItems: 2 }), { maxItems: LIMITS.entrants }),
  }),
  refers: ({ label, round, pairings }) => ({
    tournaments: [label],
    pairings: roundIds(label, round, pairings.length),
  }),
  creates: 'pairings',
  evolve(state, { label, round, pairings }) {
    const { sizes, format, gamesPerPairing: length } = tournamentOf(state, label);
    changeTournament(state, label, { sizes: [...sizes, pairings.length] });
    for (const [index, id] of roundIds(label, round, pairings.length).entries())
      state.pairings.set(id, {
        id,
        playerIds: pairings[index] ?? [],
        length,
        knockout: format === 'knockout' || undefined,
        games: [],
      });
  },
  sentence: ({ label, round, pairings }) =>
    `Round ${round} of the tournament "${label}" was opened, with ${counted(pairings.length, 'pairing')}.`,
});

const TournamentFinished = defineEvent({
  type: 'TournamentFinished',
  shape: exactly({
    label: tournamentLabel,
    /** The chain hashes whole numbers alone, so a score is counted in halves. */
    standings: Type.Array(exactly({ playerId: uuid, rank: whole(1), halves: whole() }), {
      maxItems: LIMITS.entrants,
    }),
  }),
  refers: ({ label, standings }) => ({
    tournaments: [label],
    players: standings.slice(0, LIMITS.seats).flatMap(({ playerId, rank }) => (rank === 1 ? playerId : [])),
  }),
  evolve: (state, { label }) => changeTournament(state, label, { status: 'finished' }),
  sentence({ label, standings }, page) {
    const winners = standings.filter(({ rank }) => rank === 1);
    return `The tournament "${label}" was won by ${winners.length > LIMITS.seats ? counted(winners.length, 'player') : listed(winners.map((winner) => nameOf(winner, page)))}.`;
  },
});

const TournamentCancelled = defineEvent({
  type: 'TournamentCancelled',
  shape: exactly({ label: tournamentLabel, reason: Type.Optional(oneOf(['too-few', 'closed', 'season'])) }),
  refers: theTournament,
  evolve: (state, { label }) => changeTournament(state, label, { status: 'cancelled' }),
  sentence: ({ label, reason }) =>
    `The tournament "${label}" was cancelled${reason ? CANCELLATIONS[reason] : ''}.`,
});

function* playersAndPairings(state: LeagueState, { label }: { label: string }): Iterable<References> {
  const tournament = state.tournaments.get(label);
  yield { players: tournament?.playerIds, pairings: pairingIdsOf(tournament).flat() };
}

function* advance(state: LeagueState, label: string, { replay }: Context): Decision {
  const tournament = tournamentOf(state, label);
  const rounds = roundsOf(state, tournament);
  const stillIn = tournament.playerIds.filter((id) => !isOut(state, tournament, id));
  const pairings = nextRound(tournament, rounds, stillIn, RoundOpened.dataOf(replay?.next)?.pairings);
  if (pairings) return yield RoundOpened.of({ label, round: rounds.length + 1, pairings });
  yield TournamentFinished.of({
    label,
    standings: standingsOf(tournament, rounds).map(({ playerId, rank, score }) => ({
      playerId,
      rank,
      halves: 2 * score,
    })),
  });
}

/** The service gives it once `startsAt` has come. It cannot be refused then, so it cancels what it cannot start. */
const startTournament = defineCommand<{ type: 'StartTournament'; label: string }>({
  type: 'StartTournament',
  givenBy: 'organiser',
  alsoBy: 'system',
  needs: theTournament,
  thenNeeds: playersAndPairings,
  *decide(state, { label }, context) {
    const tournament = tournamentOf(state, label);
    const { closed, running = [] } = leagueOf(state);
    const isFull = running.length >= LIMITS.runningTournaments;
    if (context.actor === 'system') {
      if (tournament.status !== 'open' || !(Date.parse(tournament.startsAt ?? '') <= context.nowMs)) return;
      if (closed || isFull) return yield TournamentCancelled.of({ label, reason: 'closed' });
    }
    if (tournament.status !== 'open') throw tournamentClosed(tournament);
    checkLeagueOpen(state, 'tournaments');
    if (isFull)
      throw new Refusal(
        'limit-exceeded',
        `A league may run ${LIMITS.runningTournaments} tournaments at once.`,
      );
    const playerIds = tournament.playerIds.filter((id) => !isOut(state, tournament, id));
    if (playerIds.length < 2) return yield TournamentCancelled.of({ label, reason: 'too-few' });
    yield TournamentStarted.of({ label, playerIds, rounds: roundCount(tournament, playerIds.length) });
    yield* advance(state, label, context);
  },
  beginsWith: [TournamentStarted.type, TournamentCancelled.type],
  recognise([first]) {
    const cancelled = TournamentCancelled.dataOf(first);
    return cancelled?.reason === 'too-few' || cancelled?.reason === 'closed'
      ? cancelled
      : TournamentStarted.dataOf(first);
  },
});

/** Does nothing until every pairing of the round is decided, so any number of instances may give it. */
const advanceTournament = defineCommand<{ type: 'AdvanceTournament'; label: string }>({
  type: 'AdvanceTournament',
  givenBy: 'system',
  needs: theTournament,
  thenNeeds: playersAndPairings,
  decide(state, { label }, context) {
    const tournament = tournamentOf(state, label);
    return tournament.status === 'running' && openRoundOf(state, tournament).every(isDecided)
      ? advance(state, label, context)
      : [];
  },
  beginsWith: [RoundOpened.type, TournamentFinished.type],
  recognise: ([first]) => RoundOpened.dataOf(first) ?? TournamentFinished.dataOf(first),
});

const cancelTournament = defineCommand<{ type: 'CancelTournament'; label: string }>({
  type: 'CancelTournament',
  givenBy: 'organiser',
  alsoBy: 'system',
  needs: theTournament,
  *thenNeeds(state, { label }) {
    const pairings = openRoundIds(state.tournaments.get(label));
    yield { pairings };
    yield {
      games: pairings
        .flatMap((id) => state.pairings.get(id) ?? [])
        .flatMap((pairing) => openGameIn(pairing) ?? []),
    };
  },
  *decide(state, { label }, context) {
    const tournament = tournamentOf(state, label);
    if (tournament.status === 'finished' || tournament.status === 'cancelled')
      throw tournamentClosed(tournament);
    const isSeasonOver = cutOffMs(leagueOf(state)) <= context.nowMs && tournament.status === 'running';
    if (
      (context.actor === 'system') !== isSeasonOver ||
      (!isSeasonOver && overdueSeason(state, context.nowMs))
    )
      throw new Error(
        "Only a season's end lets the service cancel a tournament, and nothing else precedes that end.",
      );
    const gameIds = openRoundOf(state, tournament).flatMap((pairing) => openGameIn(pairing) ?? []);
    yield TournamentCancelled.of({ label, reason: isSeasonOver ? 'season' : undefined });
    for (const gameId of gameIds) yield cancellation(gameOf(state, gameId), 'tournament', context);
  },
  beginsWith: [TournamentCancelled.type],
  recognise: ([first]) => TournamentCancelled.dataOf(first),
});

export const ROUNDS = {
  events: [TournamentStarted, RoundOpened, TournamentFinished, TournamentCancelled],
  commands: [startTournament, advanceTournament, cancelTournament],
};
