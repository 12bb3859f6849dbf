// An arbiter names a game by its round and board, and the API by its players or its id.
import { InvalidArgumentError } from '@commander-js/extra-typings';
import type { LeagueClient, Note, Tournament } from '../../client/index.js';
import { seatedAt } from '../../domain/tournaments/records.js';
import { counted } from '../wording.js';
import { type Pairing, pairingLine, waitingElsewhere } from './wording.js';

const RESULTS = ['1-0', '0-1', '1/2', '0-0'] as const;

/** Of two players, or else the place of each at a table, where `x` did not come. */
type Result = (typeof RESULTS)[number] | (number | 'x')[];

const PLACES = { '1-0': [1, 2], '0-1': [2, 1], '1/2': [1, 1], '0-0': [2, 2] } as const;

interface BoardChoice {
  label: string;
  /** The latest by default. */
  round?: number;
  board: number;
}

interface BoardResult {
  result: Result;
  forfeit?: boolean;
  /** Why the board's last result is voided first. */
  mend?: Note;
}

/** Also takes a result as it is printed, or as a score sheet has it. */
export function parseResult(typed: string): Result {
  if (/^[1-8x](,[1-8x])+$/.test(typed))
    return typed.split(',').map((place) => (place === 'x' ? place : Number(place)));
  const plain = typed
    .replace(/[:–]/, '-')
    .replace(/½|0?\.5/g, '1/2')
    .replace('1/2-1/2', '1/2');
  const result = RESULTS.find((each) => each === plain);
  if (!result)
    throw new InvalidArgumentError(
      `A result is one of ${RESULTS.join(', ')}. At a table it is each player's place, or x if they did not come: 2,1,3,x.`,
    );
  return result;
}

/** By default the latest that has anybody in it: a mend may have unmade a knockout's later rounds. */
export function roundOf(
  { label, rounds }: Tournament,
  number = 1 +
    rounds.findLastIndex(({ pairings }) => pairings.some(({ playerIds }) => playerIds.length > 0)) ||
    rounds.length,
): { number: number; pairings: Pairing[] } {
  const round = rounds[number - 1];
  if (round) return { number, pairings: round.pairings };
  throw new Error(
    rounds.length === 0
      ? `${label} has no round yet. Give tournament start first.`
      : `${label} has no round ${number}, only ${counted(rounds.length, 'round')} so far.`,
  );
}

async function findBoard(
  league: LeagueClient,
  { label, round, board }: BoardChoice,
): Promise<{ tournament: Tournament; round: number; pairing: Pairing; where: string }> {
  const tournament = await league.tournaments.get(label);
  const { number, pairings } = roundOf(tournament, round);
  const pairing = pairings.find((each) => each.board === board && each.playerIds.length > 1);
  if (!pairing)
    throw new Error(
      [
        `Round ${number} has no game on board ${board}. tournament pairings prints its boards.`,
        ...waitingElsewhere(tournament, number),
      ].join(' '),
    );
  return { tournament, round: number, pairing, where: `Board ${board} of round ${number}` };
}

async function lineOfBoard(league: LeagueClient, choice: BoardChoice): Promise<string> {
  const { tournament, pairing, where } = await findBoard(league, choice);
  return `${where}: ${pairingLine(tournament, pairing)}`;
}

/** Voids a board's last game, or the one with this number, and gives the board's line as it is then. */
export async function voidAtBoard(
  league: LeagueClient,
  choice: BoardChoice,
  why: Note,
  game?: number,
): Promise<string> {
  const { round, pairing, where } = await findBoard(league, choice);
  const gameId = pairing.gameIds.at(game === undefined ? -1 : game - 1);
  if (gameId === undefined)
    throw new Error(
      `${where} has no ${game === undefined ? 'result' : `game ${game}`} to void. For an earlier round, give --round.`,
    );
  await league.voidGame(gameId, why);
  return lineOfBoard(league, { ...choice, round });
}

function sidesOf(
  pairing: Pairing,
  { result, forfeit }: BoardResult,
  where: string,
): { sides: { playerIds: string[]; place: number }[]; forfeited?: string[] } {
  const seated = seatedAt(pairing);
  const places =
    typeof result === 'string'
      ? PLACES[result].map((place) => (place === 2 && (forfeit || result === '0-0') ? 'x' : place))
      : result;
  if (places.length !== seated.length)
    throw new Error(
      `${where} has ${seated.length} players. Give their places as they are printed, such as ${seated.map((_, seat) => seat + 1).join(',')}.`,
    );
  const forfeited = seated.filter((_, seat) => places[seat] === 'x');
  return {
    sides: places.map((place, seat) => ({
      playerIds: seated.slice(seat, seat + 1),
      place: place === 'x' ? seated.length : place,
    })),
    forfeited: forfeited.length > 0 ? forfeited : undefined,
  };
}

/** Enters a board's result, and gives the board's line as it is then. */
export async function enterAtBoard(
  league: LeagueClient,
  choice: BoardChoice,
  given: BoardResult,
): Promise<string> {
  const { tournament, round, pairing, where } = await findBoard(league, choice);
  const { label, kind, outside, status } = tournament;
  // These are checked here, so that a mend does not void a result that it cannot replace.
  if (!outside)
    throw new Error(`The games of ${label} are played here. To have one played again, give tournament void.`);
  if (status === 'cancelled') throw new Error(`${label} is cancelled, and takes no results.`);
  if (pairing.reported)
    throw new Error(
      `${where} has a report that waits. Give result --confirm or --reject, with ${pairing.reported.gameId}.`,
    );
  const result = sidesOf(pairing, given, where);
  if (given.mend) await voidAtBoard(league, { ...choice, round }, given.mend);
  else if (pairing.decided)
    throw new Error(
      [
        `${where} has its result.`,
        ...waitingElsewhere(tournament, round),
        'To replace this one, add --mend and a reason.',
      ].join(' '),
    );

  await league.enterResult({ kind, tournament: label, ...result });
  return lineOfBoard(league, { ...choice, round });
}
