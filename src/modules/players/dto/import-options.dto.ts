import type { FileOptions } from '../../../formats/shapes.js';
import { Field, Flag, Text, unless } from '../../../http/fields.js';

const MOST_NAME_COLUMNS = 8;

function Column(what: string): PropertyDecorator {
  return Text(1, 500, {
    description: `The column of ${what}: its heading, its number from 1, or \`none\`.`,
    optional: true,
  });
}

function areColumns(value: unknown): boolean {
  const columns = [value].flat();
  return (
    columns.length <= MOST_NAME_COLUMNS &&
    new Set(columns).size === columns.length &&
    columns.every((column) => typeof column === 'string' && /^[^\0]{1,500}$/.test(column))
  );
}

export class ImportDto implements FileOptions {
  @Flag({
    description: 'Read the file and say what would happen, but store nothing.',
    optional: true,
    inQuery: true,
  })
  dryRun?: boolean;

  @Text(1, 200, {
    description:
      "What the file's numbers are, in order, from `played`, `won`, `lost`, `tied`, `points` and `skip`; " +
      '`none` reads one name a line.',
    optional: true,
  })
  columns?: string;

  @Flag({
    description: 'Leave out players whom the league has, rather than refuse.',
    optional: true,
    inQuery: true,
  })
  skipExisting?: boolean;

  @Flag({
    description: "As `skipExisting`, and also take the file's groups, and its ids for players who have none.",
    optional: true,
    inQuery: true,
  })
  updateExisting?: boolean;

  @Field(
    {
      description:
        'The column of the name: its heading, or its number from 1. Several are joined with a space.',
      optional: true,
    },
    {
      schema: { type: 'array', items: { type: 'string' } },
      fault: unless(areColumns, `must be up to ${MOST_NAME_COLUMNS} different headings or numbers`),
    },
  )
  nameColumn?: string | string[];

  @Column('external ids') idColumn?: string;
  @Column('groups') groupColumn?: string;
  @Column('points') pointsColumn?: string;
  @Column('games played') playedColumn?: string;
  @Column('games won') wonColumn?: string;
  @Column('games lost') lostColumn?: string;
  @Column('games tied') tiedColumn?: string;

  @Text(1, 1_000, { description: 'Lines to leave out, such as `2,3` or `1-8`.', optional: true })
  skipLines?: string;

  @Text(1, 100, { description: "A workbook's sheet: its name, or its number from 1.", optional: true })
  sheet?: string;

  @Text(1, 40, { description: 'The character set, such as `windows-1250`.', optional: true })
  encoding?: string;
}
