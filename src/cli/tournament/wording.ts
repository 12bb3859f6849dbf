import type { Tournament } from '../../client/index.js';
import { scoreText } from '../../domain/tournaments/shares.js';
import { listed } from '../../domain/wording.js';
import { alignedLines } from '../columns.js';
import { counted } from '../wording.js';

export type Pairing = Tournament['rounds'][number]['pairings'][number];

type NameOf = (playerId: string) => string;

const REASONS: Record<NonNullable<Tournament['reason']>, string> = {
  'too-few': 'It had fewer than two players.',
  'no-table': 'It had too few players for a table.',
  'no-pairing': 'No further round could be paired without a rematch.',
  closed: 'The league was closed when its time came.',
  season: 'The season ended.',
  rules: "Its game's latest rules refuse its terms.",
  'rules-missing': "Its game's module is not loaded.",
  'rules-failed': "Its game's module failed.",
};

function namesIn({ standings }: Tournament): NameOf {
  const names = new Map(standings.map(({ playerId, name }) => [playerId, name]));
  return (playerId) => names.get(playerId) ?? playerId;
}

export function summaryOf(tournament: Tournament): string {
  const { label, title, kind, format, scoring, seats, status, standings, reason, winners } = tournament;
  const called = title === undefined ? label : `${label} (${title})`;
  const sentences = [
    `${called}: ${format} of ${kind}${seats > 2 ? ` at tables of ${seats}` : ''}${scoring === 'scores' ? ' by scores' : ''}, ${status}, with ${counted(standings.length, 'player')}.`,
  ];
  if (reason) sentences.push(REASONS[reason]);
  if (winners.length > 0) sentences.push(`${listed(winners.map(namesIn(tournament)))} won.`);
  return sentences.join(' ');
}

function resultText(
  { scoring }: Tournament,
  { playerIds, points, decided, forfeited, reported }: Pairing,
): string {
  if (reported) return reported.points.map(scoreText).join(':');
  if (
    scoring === 'results' &&
    decided &&
    forfeited.length > 0 &&
    points.every((each) => each === 0 || each === 1)
  )
    return playerIds.map((id) => (forfeited.includes(id) ? '-' : '+')).join(':');
  return decided || points.some(Boolean) ? points.map(scoreText).join(':') : '...';
}

function remarkOn({ points, decided, reported }: Pairing, nameOf: NameOf): string {
  if (reported) return `(reported by ${nameOf(reported.reporterId)} as the game ${reported.gameId})`;
  return !decided && points.some(Boolean) ? '(not over)' : '';
}

/** Each player of a table, with their points once there are any. */
function tableText({ playerIds, points, decided, gone, reported }: Pairing, nameOf: NameOf): string {
  const shown = reported?.points ?? (decided || points.some(Boolean) ? points : []);
  return playerIds
    .map((id, seat) =>
      [
        nameOf(id),
        ...shown.slice(seat, seat + 1).map(scoreText),
        ...(gone?.includes(id) ? ['(withdrew)'] : []),
      ].join(' '),
    )
    .join(', ');
}

function cellsOf(tournament: Tournament, pairing: Pairing, nameOf: NameOf): string[] {
  if (tournament.seats > 2) return [tableText(pairing, nameOf), remarkOn(pairing, nameOf)];
  const [first = '', second = ''] = pairing.playerIds.map(nameOf);
  return [first, resultText(tournament, pairing), second, remarkOn(pairing, nameOf)];
}

export function pairingLine(tournament: Tournament, pairing: Pairing): string {
  return cellsOf(tournament, pairing, namesIn(tournament)).join(' ').trimEnd();
}

/** A round as it is pinned to the wall. Its number is from 1. */
export function roundLines(tournament: Tournament, number: number): string[] {
  const { kind, rounds, plannedRounds = rounds.length } = tournament;
  const { pairings = [], absent = [], byHand = false } = rounds[number - 1] ?? {};
  const nameOf = namesIn(tournament);
  const [first, second] = kind.includes('chess') ? ['White', 'Black'] : ['First', 'Second'];
  const head = tournament.seats > 2 ? ['Table', 'Players', ''] : ['Board', first, 'Result', second, ''];
  const boards = pairings
    .filter(({ playerIds }) => playerIds.length > 1)
    .map((pairing) => [String(pairing.board), ...cellsOf(tournament, pairing, nameOf)]);
  const byeWorth =
    tournament.scoring === 'scores' && tournament.format === 'swiss' ? ', for their mean score' : '';
  const lines = [
    ...(boards.length > 0 ? alignedLines([head, ...boards]) : []),
    ...pairings.flatMap(({ playerIds }) =>
      playerIds.length === 1 ? playerIds.map((id) => `${nameOf(id)} has a bye${byeWorth}`) : [],
    ),
    ...absent.map(
      ({ playerId, points }) =>
        `${nameOf(playerId)} is absent, for ${points && tournament.scoring === 'scores' ? 'half their mean' : scoreText(points)}`,
    ),
  ];
  return [
    `Round ${number} of ${plannedRounds}${byHand ? ', set by hand' : ''}`,
    ...lines.map((line) => `  ${line}`),
  ];
}

/** A sentence for each round but this one that still has a board to decide. */
export function waitingElsewhere({ rounds, status }: Tournament, number: number): string[] {
  return rounds.flatMap(({ pairings }, index) => {
    const boards = pairings.flatMap(({ board, decided, playerIds }) =>
      !decided && playerIds.length > 1 ? String(board) : [],
    );
    return status === 'running' && index + 1 !== number && boards.length > 0
      ? `Round ${index + 1} waits for board ${listed(boards)}: give --round ${index + 1}.`
      : [];
  });
}
