// Before a result is entered, the page asks about whatever makes it look like a slip, or like a game that is known already.
import type { Game, LeagueClient, NewResult, Tournament } from '../../../src/client/index.js';
import type { OpenLeague } from '../data/league.js';
import { titleOfTournament } from '../tournaments/use-tournament.js';
import type { Ask } from '../ui/use-question.js';
import { markSeen } from './failed-report.js';
import { outcomeOf } from './outcome.js';

const LATEST_TOURNAMENTS = 50;

const playersOf = ({ sides }: NewResult): string[] => sides.flatMap(({ playerIds }) => playerIds);

const areTheSame = (some: string[], others: string[]): boolean =>
  some.length === others.length && some.every((id) => others.includes(id));

/** A score is any text. One that is no number is neither higher nor lower. */
const numberIn = (score?: string): number => Number(score?.replace('½', '.5').replace(',', '.'));

const winsWithLess = ({ sides }: NewResult): boolean =>
  sides.some((side) =>
    sides.some((other) => side.place < other.place && numberIn(side.score) < numberIn(other.score)),
  );

async function waitingReport(api: LeagueClient, result: NewResult): Promise<Game | undefined> {
  const playerIds = playersOf(result);
  const { items } = await api.games({ status: 'reported', kind: result.kind, playerId: playerIds[0] });
  return items.find(({ seats }) =>
    areTheSame(
      playerIds,
      seats.map(({ playerId }) => playerId),
    ),
  );
}

async function waitingTournaments(api: LeagueClient, result: NewResult): Promise<Tournament[]> {
  const { items } = await api.tournaments.list({ limit: LATEST_TOURNAMENTS });
  return items.filter(
    ({ status, kind, rounds }) =>
      status === 'running' &&
      kind === result.kind &&
      rounds
        .flatMap(({ pairings }) => pairings)
        .some(
          ({ decided, reported, playerIds }) =>
            !decided && !reported && areTheSame(playerIds, playersOf(result)),
        ),
  );
}

/** Gives the game that stands for the result, or nothing if the user went back to the form. */
export async function submitResult(
  { api, may, playerId }: OpenLeague,
  result: NewResult,
  ask: Ask,
  beforeEntering?: () => Promise<void>,
): Promise<Game | undefined> {
  if (winsWithLess(result)) {
    const isMeant = await ask({
      title: 'Did the lower score win?',
      text: 'The winner has a lower score than the loser.',
      yes: 'Yes, it won',
      no: 'Go back',
    });
    if (!isMeant) return undefined;
  }

  const report = beforeEntering ? undefined : await waitingReport(api, result);
  if (report && result.tournament && report.tournament !== result.tournament) {
    const isSame = await ask({
      title: 'Is this game reported already?',
      text: `A report of these players waits outside this tournament: ${outcomeOf(report)}.`,
      yes: 'Yes, count it here instead',
      no: 'No, it is another game',
    });
    if (isSame === undefined) return undefined;
    if (isSame) {
      markSeen(report);
      await api.rejectResult(report.id);
    }
  } else if (report) {
    const mayConfirm = may.organise || report.toMove.includes(playerId ?? '');
    const isSame = await ask({
      title: 'Is this game reported already?',
      text: `A report of these players waits to be confirmed: ${outcomeOf(report)}.`,
      yes: mayConfirm ? 'Yes, confirm that report' : 'Yes, keep that report',
      no: 'No, it is another game',
    });
    if (isSame === undefined) return undefined;
    if (isSame) return mayConfirm ? api.confirmResult(report.id) : report;
  }

  for (const tournament of result.tournament ? [] : await waitingTournaments(api, result)) {
    const isPaired = await ask({
      title: `Is this their game in ${titleOfTournament(tournament)}?`,
      text: 'These players are paired there, and the pairing waits for its result.',
      yes: 'Yes, count it there',
      no: 'No, it is another game',
    });
    if (isPaired === undefined) return undefined;
    if (isPaired) return api.enterResult({ ...result, tournament: tournament.label });
  }

  await beforeEntering?.();
  return api.enterResult(result);
}
