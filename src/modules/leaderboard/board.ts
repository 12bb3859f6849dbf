// What a board of any type offers. Pages, friends, groups, exports and the frame are all made from it.
import { lookupName } from '../../domain/players/names.js';
import type { At, ExportFormat, Point } from '../../formats/shapes.js';
import type { Sheet } from '../../formats/sheet.js';
import type { OpenLeague } from '../../http/caller.js';
import type { AnyRow, BoardEntry } from './dto/board.dto.js';
import { type Place, ranked } from './places.js';

export interface RankedRow extends Place {
  id: string;
  name: string;
  externalId?: string | null;
  group?: string | null;
  rank: number;
  overallRank?: number;
}

/** Which board of its history is meant. */
export interface BoardChoice {
  at?: At;
  from?: At;
  period?: string;
}

export interface BoardMoment extends Point {
  period?: string;
}

export interface BoardSlice<Row = RankedRow> extends BoardMoment {
  total: number;
  rows: readonly Row[];
}

export interface WholeBoard<Row = RankedRow> extends BoardMoment {
  /** The caller holds the share `boards`, and must not change the rows. */
  rows: (signal?: AbortSignal) => Promise<readonly Row[]>;
}

/**
 * Some rows of a live board. `count` is one more than a page holds.
 * A player who is not on the board has no row, and none around them.
 */
export type Window =
  | { is: 'top'; count: number }
  | { is: 'beside'; place: Place; above: number; below: number }
  | { is: 'around'; playerId: string; count: number }
  | { is: 'friends'; playerIds: readonly string[] };

export interface LiveRead {
  window: Window;
  period?: string;
  withExternalIds: boolean;
}

/** The first members of an export's JSON. */
export interface ExportHeading {
  league: string;
  position: number;
  period?: string;
}

/** One board of a league, as a request found that league. */
export interface Board<Row extends RankedRow = RankedRow> {
  readonly type: BoardEntry['type'];
  /** The heading of the figure that it is ranked by. */
  readonly measure: string;
  readonly decimals: number;
  readonly hasPeriods: boolean;
  title(): string | Promise<string>;
  /** In the order of the board, each with its rank on the whole of it. The cost does not grow with the players. */
  live(read: LiveRead): Promise<BoardSlice<Row>>;
  whole(choice: BoardChoice): Promise<WholeBoard<Row>>;
  bodiesOf(rows: readonly Row[]): AnyRow[] | Promise<AnyRow[]>;
  figureOf(row: Row): number;
  /** The figure as a person reads it. */
  textOf(row: Row): string;
  sheetOf(heading: ExportHeading, rows: readonly Row[], choice: BoardChoice): Sheet;
  /** An export that has a form of its own, and is not the sheet. */
  fileOf?(
    format: ExportFormat,
    heading: ExportHeading,
    rows: readonly Row[],
    choice: BoardChoice,
  ): Iterable<string> | undefined;
}

/** The boards that a later module adds. */
export interface BoardSource {
  find(league: OpenLeague, label: string): Promise<Board | undefined>;
  list(league: OpenLeague): Promise<BoardEntry[]>;
}

/** One group's rows, ranked among themselves; or all, if no group is named. */
export function ofGroup<Row extends RankedRow>(rows: readonly Row[], group?: string): readonly Row[] {
  if (group === undefined) return rows;
  const lookup = lookupName(group);
  return ranked(rows.flatMap((row) => (row.group && lookupName(row.group) === lookup ? { ...row } : [])));
}

export function amongFriends<Row extends RankedRow>(
  rows: readonly Row[],
  playerIds: readonly string[],
): Row[] {
  const friends = new Set(playerIds);
  return ranked(rows.flatMap((row) => (friends.has(row.id) ? { ...row, overallRank: row.rank } : [])));
}

export async function wholeSlice(
  whole: WholeBoard,
  group?: string,
  signal?: AbortSignal,
): Promise<BoardSlice> {
  const rows = ofGroup(await whole.rows(signal), group);
  return { ...whole, total: rows.length, rows };
}
