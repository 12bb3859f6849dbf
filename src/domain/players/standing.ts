export const POINTS_BOARD = 'points';

/** The five numbers of a leaderboard row. */
export interface Tally {
  played: number;
  won: number;
  lost: number;
  tied: number;
  points: number;
}

export interface NamedTally extends Tally {
  name: string;
}

/** A row of a whole board, as it is exported. */
export interface BoardRow extends NamedTally {
  id: string;
  rank: number;
  group?: string | null;
}

/** `reached` is the position at which the player came to their present total. */
export interface Placed {
  points: number;
  reached: number;
}

export function tallyOf({ played, won, lost, tied, points }: Tally): Tally {
  return { played, won, lost, tied, points };
}

export function boardOrder(a: Placed, b: Placed): number {
  return b.points - a.points || a.reached - b.reached;
}

/** Sorts a whole board in place, and gives each row its rank. */
export function rankBoard<Row extends Placed & { rank: number }>(rows: Row[]): Row[] {
  let above: Row | undefined;
  for (const [index, row] of rows.sort(boardOrder).entries()) {
    row.rank = above?.points === row.points ? above.rank : index + 1;
    above = row;
  }
  return rows;
}

const ONE_DECIMAL = new Intl.NumberFormat('en', { maximumFractionDigits: 1, roundingMode: 'halfEven' });

/** The percentage of games won, to one decimal. Ties round to even: 13/16 is 81.2, where `toFixed` says 81.3. */
export function winRate({ played, won }: Pick<Tally, 'played' | 'won'>): number {
  return played === 0 ? 0 : Number(ONE_DECIMAL.format((won / played) * 100));
}

/** Results from elsewhere are not among `played`, so where no `games` are offered its 0 says nothing. */
export function summary(player: NamedTally, games: readonly string[] | null = null): string {
  const opening = `${player.name} has ${player.points} points`;
  if (player.played === 0)
    return games?.length === 0 ? `${opening}.` : `${opening}, and never played a game.`;
  return `${opening} and a winning rate of ${winRate(player).toFixed(1)}%.`;
}

/** Why a player's points moved. */
export const REASONS = ['opening', 'game', 'void', 'correction', 'award', 'top-up', 'reset'] as const;

export type Reason = (typeof REASONS)[number];
