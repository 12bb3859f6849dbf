/**
 * The shown entries of a board's period are counted in buckets of `sortValue`: level 0 has one for each value, and
 * each higher level one for every 64 of the level below. Those ahead of a value are then found in at most 63 buckets
 * a level, however many players there are.
 *
 * The entries that tie on a value are counted in the same way by `sortSubscore`, in a tree of their own. That leaves
 * out the subscores of 0, so a board that has no others pays nothing for it.
 */
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { inUse } from '../../database/generations.js';
import { GenerationRow } from '../../event-store/entities.js';

export const BITS = 6;
export const LEVELS = 9;
export const TOP = LEVELS - 1;
/** Added to a sort key, it gives a number above 0. */
export const OFFSET = 2 ** 50;
/** The `tie` of the tree of values. */
export const VALUES = 0;

@Entity('score_counts')
export class ScoreCountRow extends GenerationRow {
  @PrimaryColumn('text') board!: string;
  @PrimaryColumn('text') period!: string;
  /** In a tree of subscores, the bucket of its value on level 0. */
  @PrimaryColumn('bigint') tie!: number;
  @PrimaryColumn('smallint') level!: number;
  @PrimaryColumn('bigint') bucket!: number;
  @Column('integer') players!: number;
}

function sumSql(board: string, period: string, tie: string | number, buckets: string): string {
  return `(SELECT coalesce(sum(players), 0) FROM score_counts counts
    WHERE ${inUse('score_counts')} AND counts.board = ${board} AND counts.period = ${period} AND tie = ${tie} AND ${buckets})`;
}

function belowSql(board: string, period: string, tie: string | number, key: string): string {
  const own = `(${key} >> (${BITS} * n))`;
  const siblings = `level = n AND bucket >= (${own} & ${-(2 ** BITS)}) AND bucket < ${own}`;
  return `(SELECT sum(${sumSql(board, period, tie, siblings)}) FROM generate_series(0, ${TOP}) AS levels (n)
    WHERE ${own} & ${2 ** BITS - 1} > 0)`;
}

/**
 * How many shown entries rank above these sort keys. Every argument is an SQL expression, with its columns qualified
 * by their table, and `$1` is the league.
 */
export function countAheadSql(
  board: string,
  period: string,
  sortValue: string,
  sortSubscore: string,
): string {
  const [value, subscore] = [
    `((${sortValue})::bigint + ${OFFSET})`,
    `((${sortSubscore})::bigint + ${OFFSET})`,
  ];
  const tied = sumSql(board, period, VALUES, `level = 0 AND bucket = ${value}`);
  const zeros = `${tied} - ${sumSql(board, period, value, `level = ${TOP}`)}`;
  return `(coalesce(${belowSql(board, period, VALUES, value)}, 0) + coalesce(${belowSql(board, period, value, subscore)}, 0)
    + CASE WHEN ${subscore} > ${OFFSET} THEN ${zeros} ELSE 0 END)`;
}

/** How many entries a board's period shows. */
export function entryCountSql(board: string, period: string): string {
  return sumSql(board, period, VALUES, `level = ${TOP}`);
}
