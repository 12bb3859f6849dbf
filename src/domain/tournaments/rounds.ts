import { type Static, Type } from '@sinclair/typebox';
import { type Context, type Decision, defineCommand, recognisedBy } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, jsonObject, matching, oneOf, uuid, whole } from '../fields.js';
import { checkLeagueOpen } from '../games/allowance.js';
import { cancellation } from '../games/leaving.js';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';
import { overdueSeason } from '../seasons/ending.js';
import { gameOf, leagueOf, type LeagueState } from '../state.js';
import { roundCount as firstRoundCount } from '../upcasters/first-formats.js';
import { isFirstVersion } from '../upcasters/older-rules.js';
import { counted, listed, nameOf } from '../wording.js';
import {
  DRAW_FIELDS,
  drawAfter,
  type Drawing,
  playersAndPairings,
  setRound,
  stillIn,
  theDraw,
} from './draws.js';
import { entrants, tournamentClosed, tournamentLabel } from './entries.js';
import { roundCount } from './formats.js';
import { startingRules } from './game-rules.js';
import { PairingRemade, remake } from './mending.js';
import {
  boardText,
  CANCELLATION_REASONS,
  changeTournament,
  checkRoomToRun,
  dueToBeRemade,
  EARLY_END_REASONS,
  EDITION,
  isDecided,
  isFull,
  isHeld,
  openGamesIn,
  openRoundIds,
  openRoundOf,
  placeOfPairing,
  roundsOf,
  seatingOf,
  theTournament,
  tournamentOf,
} from './records.js';
import { standingsOf } from './standings.js';
import { fewestSeats } from './tables.js';

const CANCELLATIONS = {
  'too-few': ', with fewer than two entrants',
  'no-table': ', with too few entrants for a table',
  closed: ', because the league was closed or had too many running',
  season: ' by the end of the season',
  rules: ", because its game's new rules do not take its terms",
  'rules-missing': ", because the service did not have its game's rules",
  'rules-failed': ", because its game's rules failed when a game was to open",
};

const EARLY_ENDS = {
  'too-few': 'fewer than two players were left',
  'no-table': 'too few players were left for a table',
  'no-pairing': 'no round could be paired without a rematch',
};

const TournamentStarted = defineEvent({
  type: 'TournamentStarted',
  /** It has `rules` and `terms` only if the game has had new rules since the tournament was created. */
  shape: exactly({
    label: tournamentLabel,
    playerIds: entrants,
    rounds: whole(1),
    edition: Type.Optional(Type.Literal(EDITION)),
    rules: Type.Optional(whole(1)),
    terms: Type.Optional(jsonObject),
    smallerTable: Type.Optional(exactly({ terms: Type.Optional(jsonObject) })),
  }),
  refers: theTournament,
  evolve: (state, { label, playerIds, rounds, edition, rules, terms, smallerTable }) =>
    changeTournament(state, label, {
      status: 'running',
      playerIds,
      rounds,
      edition,
      smallerTable,
      askedRounds: edition && tournamentOf(state, label).rounds,
      ...(rules !== undefined && { rules, terms }),
    }),
  sentence: ({ label, playerIds, rounds, rules }) =>
    `The tournament "${label}" started, with ${counted(playerIds.length, 'player')} and ${counted(rounds, 'round')}${rules === undefined ? '' : `, by version ${rules} of its game's rules`}.`,
});

const RoundOpened = defineEvent({
  type: 'RoundOpened',
  shape: exactly(DRAW_FIELDS),
  refers: theDraw,
  creates: 'pairings',
  evolve(state, data) {
    setRound(state, data);
    changeTournament(state, data.label, { reopened: undefined });
  },
  sentence: ({ label, round, pairings }) =>
    `Round ${round} of the tournament "${label}" was opened, with ${counted(pairings.length, 'pairing')}.`,
});

const TournamentFinished = defineEvent({
  type: 'TournamentFinished',
  shape: exactly({
    label: tournamentLabel,
    /** The chain hashes whole numbers alone, so a score is counted in halves. By scores or at tables it is written out. */
    standings: Type.Array(
      exactly({
        playerId: uuid,
        rank: whole(1),
        halves: Type.Optional(whole()),
        score: Type.Optional(matching(/^-?\d{1,21}(\.\d{1,6})?$/)),
      }),
      {
        maxItems: LIMITS.entrants,
      },
    ),
    reason: Type.Optional(oneOf(EARLY_END_REASONS)),
  }),
  refers: ({ label, standings }) => ({
    tournaments: [label],
    players: standings.slice(0, LIMITS.seats).flatMap(({ playerId, rank }) => (rank === 1 ? playerId : [])),
  }),
  evolve: (state, { label, reason }) =>
    changeTournament(state, label, { status: 'finished', reason, reopened: undefined }),
  sentence({ label, standings, reason }, page) {
    const winners = standings.filter(({ rank }) => rank === 1);
    return `The tournament "${label}" was won by ${winners.length > LIMITS.seats ? counted(winners.length, 'player') : listed(winners.map((winner) => nameOf(winner, page)))}.${reason ? ` It ended without its last round, because ${EARLY_ENDS[reason]}.` : ''}`;
  },
});

const TournamentCancelled = defineEvent({
  type: 'TournamentCancelled',
  shape: exactly({
    label: tournamentLabel,
    reason: Type.Optional(oneOf(CANCELLATION_REASONS)),
  }),
  refers: theTournament,
  evolve: (state, { label, reason }) => changeTournament(state, label, { status: 'cancelled', reason }),
  sentence: ({ label, reason }) =>
    `The tournament "${label}" was cancelled${reason ? CANCELLATIONS[reason] : ''}.`,
});

function* advance(state: LeagueState, { label, prepared }: Drawing, { replay }: Context): Decision {
  const tournament = tournamentOf(state, label);
  const rounds = roundsOf(state, tournament);
  const draw = drawAfter(state, tournament, rounds, RoundOpened.dataOf(replay?.next)?.pairings, prepared);
  if (draw) return yield RoundOpened.of(draw);
  const isEarly = rounds.length < (tournament.rounds ?? 0) && !isFirstVersion(replay?.next);
  const isDeserted = tournament.format !== 'swiss' || stillIn(state, tournament).length < 2;
  const reason = tournament.seats ? 'no-table' : isDeserted ? 'too-few' : 'no-pairing';
  yield TournamentFinished.of({
    label,
    reason: isEarly ? reason : undefined,
    standings: standingsOf(tournament, rounds).map(({ playerId, rank, score }) => ({
      playerId,
      rank,
      ...((tournament.scoring ?? tournament.seats) ? { score: String(score) } : { halves: 2 * score }),
    })),
  });
}

function openHeldRound(state: LeagueState, command: Drawing, context: Context): Decision {
  const waiting = openRoundOf(state, tournamentOf(state, command.label)).find(
    (pairing) => !isDecided(pairing),
  );
  if (waiting)
    throw new Refusal(
      'round-not-complete',
      `The pairing on ${boardText(waiting.id)} still waits for a result.`,
    );
  return advance(state, command, context);
}

/** The service gives it once `startsAt` has come. It cannot be refused then, so it cancels what it cannot start. */
const startTournament = defineCommand<{ type: 'StartTournament' } & Drawing>({
  type: 'StartTournament',
  givenBy: 'organiser',
  alsoBy: 'system',
  needs: theTournament,
  thenNeeds: playersAndPairings,
  *decide(state, command, context) {
    const { label } = command;
    const tournament = tournamentOf(state, label);
    if (context.actor === 'system') {
      if (tournament.status !== 'open' || !(Date.parse(tournament.startsAt ?? '') <= context.nowMs)) return;
      if (leagueOf(state).closed || isFull(state))
        return yield TournamentCancelled.of({ label, reason: 'closed' });
    }
    if (tournament.status === 'running' && isHeld(tournament))
      return yield* openHeldRound(state, command, context);
    if (tournament.status !== 'open') throw tournamentClosed(tournament);
    checkLeagueOpen(state, 'tournaments');
    checkRoomToRun(state);
    const playerIds = stillIn(state, tournament);
    if (playerIds.length < 2) return yield TournamentCancelled.of({ label, reason: 'too-few' });
    const recorded = context.replay?.next;
    // A replay cannot tell what a service had loaded, and takes its word that the new rules refused.
    const starting =
      tournament.rules !== undefined && TournamentCancelled.dataOf(recorded)?.reason === 'rules'
        ? { fault: 'The log says so.' }
        : startingRules(tournament, TournamentStarted.dataOf(recorded), context);
    if ('fault' in starting) {
      if (context.actor === 'system') return yield TournamentCancelled.of({ label, reason: 'rules' });
      throw new Refusal(
        'wrong-game',
        `This tournament's game has new rules, which do not take its terms. ${starting.fault} Cancel it, and create it anew.`,
      );
    }
    if (playerIds.length < fewestSeats(seatingOf({ ...tournament, ...starting })))
      return yield TournamentCancelled.of({ label, reason: 'no-table' });
    const edition = isFirstVersion(recorded) ? undefined : EDITION;
    const rounds = (edition ? roundCount : firstRoundCount)(tournament, playerIds.length);
    yield TournamentStarted.of({ label, playerIds, rounds, edition, ...starting });
    if (!tournament.hold || context.actor !== 'system') yield* advance(state, command, context);
  },
  beginsWith: [TournamentStarted.type, TournamentCancelled.type, RoundOpened.type, TournamentFinished.type],
  recognise([first]) {
    const cancelled = TournamentCancelled.dataOf(first);
    if (cancelled)
      return ['too-few', 'no-table', 'closed', 'rules'].includes(cancelled.reason ?? '')
        ? cancelled
        : undefined;
    const held =
      first.actor === 'system' ? undefined : (RoundOpened.dataOf(first) ?? TournamentFinished.dataOf(first));
    return TournamentStarted.dataOf(first) ?? held;
  },
});

/** Does nothing until what it waits for is decided, so any number of instances may give it. */
const advanceTournament = defineCommand<{ type: 'AdvanceTournament' } & Drawing>({
  type: 'AdvanceTournament',
  givenBy: 'system',
  needs: theTournament,
  thenNeeds: playersAndPairings,
  decide(state, command, context) {
    const tournament = tournamentOf(state, command.label);
    if (tournament.status !== 'running') return [];
    const open = openRoundOf(state, tournament);
    const unmade = dueToBeRemade(open);
    if (unmade.length > 0) return remake(state, tournament, unmade);
    return open.every(isDecided) && !isHeld(tournament) ? advance(state, command, context) : [];
  },
  beginsWith: [RoundOpened.type, TournamentFinished.type, PairingRemade.type],
  recognise([first]) {
    const remade = PairingRemade.dataOf(first);
    return remade
      ? { label: placeOfPairing(remade.pairing).label }
      : (RoundOpened.dataOf(first) ?? TournamentFinished.dataOf(first));
  },
});

type Cancel = { type: 'CancelTournament'; label: string } & Pick<
  Static<typeof TournamentCancelled.shape>,
  'reason'
>;

/** A replay cannot tell what a service had loaded, and takes its word that a module was missing or failed. */
function mayCancel(
  state: LeagueState,
  { label, reason }: Cancel,
  { actor, nowMs, games, replay }: Context,
): boolean {
  const { status, kind, rules } = tournamentOf(state, label);
  const ending = overdueSeason(state, nowMs)?.then;
  if (actor !== 'system') return !ending && !reason;
  if (status !== 'running') return false;
  if (reason === 'season') return ending === 'close' || (ending === 'reset' && isFirstVersion(replay?.next));
  return !ending && reason?.startsWith('rules-') === true && rules !== undefined && !games.isBuiltIn(kind);
}

const cancelTournament = defineCommand<Cancel>({
  type: 'CancelTournament',
  givenBy: 'organiser',
  alsoBy: 'system',
  needs: theTournament,
  *thenNeeds(state, { label }) {
    const tournament = state.tournaments.get(label);
    yield { pairings: openRoundIds(tournament) };
    if (tournament) yield { games: openGamesIn(openRoundOf(state, tournament)) };
  },
  *decide(state, command, context) {
    const { label, reason } = command;
    const tournament = tournamentOf(state, label);
    if (reason?.startsWith('rules-') && tournament.status !== 'running') return;
    if (tournament.status === 'cancelled') throw tournamentClosed(tournament);
    if (!mayCancel(state, command, context))
      throw new Error(
        "Only a season's close or a faulty module lets the service cancel a tournament, and nothing else precedes a season's end.",
      );
    const gameIds = openGamesIn(openRoundOf(state, tournament));
    yield TournamentCancelled.of({ label, reason });
    for (const gameId of gameIds) yield cancellation(gameOf(state, gameId), 'tournament', context);
  },
  ...recognisedBy(TournamentCancelled),
});

export const ROUNDS = {
  events: [TournamentStarted, RoundOpened, TournamentFinished, TournamentCancelled],
  commands: [startTournament, advanceTournament, cancelTournament],
};
