// Bytes become text (source), text a table (text-table), and a table and a mapping players (read-players).
import { LIMITS } from '../../domain/limits.js';
import { type LineError, Refusal } from '../../domain/refusal.js';
import type { FileOptions, FileTable } from '../shapes.js';
import { waysOut } from './advice.js';
import { type Choice, choiceOf, type ReadOptions } from './choice.js';
import { NAME_THE_SET } from './decode.js';
import { Mapping } from './mapping.js';
import { isGarbled } from './odd-names.js';
import { Pace } from './pace.js';
import { unreadable } from './problems.js';
import { PlayerReader } from './read-players.js';
import { type FilePlayer, Roster } from './roster.js';
import { sourceOf } from './source.js';
import type { Row, Table, Warn, Source } from './table.js';
import { tableOf } from './text-table.js';

export type { FilePlayer } from './roster.js';

export interface PlayerFile {
  players: FilePlayer[];
  warnings: LineError[];
  table?: FileTable;
  /** Of a file that has a header. */
  origin?: Pick<Source, 'encoding' | 'sheet'> & { headerLine: number; headings: string[]; separator: string };
}

const SHOWN = { rows: 100, columns: 200, characters: 120 };

/** One reading of a file, with one set of options. */
class Reading {
  readonly mapping: Mapping;
  private readonly reader: PlayerReader;

  private constructor(
    private readonly source: Source,
    private readonly choice: Choice,
    private readonly roster: Roster,
    readonly table: Table & { fault?: string },
    private readonly sample: Row[],
  ) {
    this.mapping = new Mapping(table, this.firstRows, choice);
    this.reader = new PlayerReader(table, this.mapping, roster, source.isSetAssumed);
  }

  /** Finds the layout, and reads the first rows. */
  static async begin(source: Source, options: FileOptions): Promise<Reading> {
    const [choice, roster, pace] = [choiceOf(options), new Roster(), new Pace()];
    const warn: Warn = (line, message) => roster.warnOfFile(line, message);
    if (source.warning) warn(source.warning.line, source.warning.message);
    const table = tableOf(source.text, choice, warn);
    const sample: Row[] = [];
    for (let next; sample.length < SHOWN.rows && !(next = table.rows.next()).done;) {
      sample.push(next.value);
      if (pace.due) await pace.breathe();
    }
    return new Reading(source, choice, roster, table, sample);
  }

  get firstRows(): Row[] {
    return this.sample.filter(({ line, cells }) => cells.length > 0 && !this.choice.skips(line));
  }

  get shown(): FileTable {
    const { mapping, table } = this;
    const cut = (cells: string[]): string[] =>
      cells.slice(0, SHOWN.columns).map((cell) => cell.slice(0, SHOWN.characters).replace(/\p{Cs}$/u, ''));
    const rows = this.sample.filter(({ cells }) => cells.length > 0);
    const roleOf = (index: number): FileTable['columns'][number] => mapping.roleOf(index) ?? null;
    const group = mapping.meanings.indexOf('group');
    return {
      headings: cut(table.header?.cells ?? []),
      rows: rows.map(({ cells }) => cut(cells)),
      lines: rows.map(({ line }) => line),
      leftOut: this.reader.leftOut.slice(0, SHOWN.rows),
      columns: Array.from({ length: Math.min(mapping.width, SHOWN.columns) }, (_, index) =>
        table.fault && index > 0 ? null : roleOf(index),
      ),
      nameOrder: mapping.nameAt.map((index) => index + 1),
      groupGuess: group < 0 ? undefined : group + 1,
      recognised: mapping.known?.name,
      sheets: this.source.sheets,
    };
  }

  get origin(): PlayerFile['origin'] {
    const { header, separator } = this.table;
    const { encoding, sheet } = this.source;
    return header && separator
      ? { headerLine: header.line, headings: header.cells, separator, encoding, sheet }
      : undefined;
  }

  async read(stopsAtAFault = false): Promise<PlayerFile> {
    const { table, mapping, roster, reader } = this;
    const fault = table.fault || mapping.fault;
    if (fault && this.sample.length > 0) {
      const isMisread = this.source.isSetAssumed && this.sample.some(({ cells }) => cells.some(isGarbled));
      const cause = isMisread ? `The file's letters came out wrong. ${NAME_THE_SET}` : fault;
      throw unreadable(table.header?.line ?? this.firstRows[0]?.line ?? 1, cause);
    }
    const pace = new Pace();
    for (const rows of [this.sample, table.rows]) {
      for (const row of rows) {
        if (pace.due) await pace.breathe();
        if (this.choice.skips(row.line)) roster.passOver();
        else reader.read(row);
        if (stopsAtAFault && roster.hasErrors) return roster.finish();
      }
    }
    if (table.kind !== 'pairs' && table.kind !== 'json' && table.kind !== 'list') roster.leaveOutTotal();
    reader.warnOfColumns();
    return roster.finish();
  }
}

/** The players of a file as people save it. Whatever is wrong or ambiguous is a `Refusal` that names its lines. */
export async function readPlayerFile(bytes: Uint8Array, options: ReadOptions = {}): Promise<PlayerFile> {
  if (bytes.length > LIMITS.importBytes) {
    throw new Refusal(
      'limit-exceeded',
      `An import takes at most ${LIMITS.importBytes / 2 ** 20} MiB at a time. Split the file.`,
    );
  }
  const source = await sourceOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), options);
  const reading = await Reading.begin(source, options);
  try {
    return { ...(await reading.read()), table: reading.shown, origin: reading.origin };
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'invalid-file') throw error;
    const attempt = async (more: FileOptions): Promise<PlayerFile> =>
      (await Reading.begin(source, { ...options, ...more })).read(true);
    const ways =
      options.columns === undefined
        ? await waysOut(reading.table, reading.mapping, reading.firstRows[0], attempt)
        : [];
    const advice = ways.map((way) => ` ${way.advice}`).join('');
    const [first, ...others] = error.errors as [LineError, ...LineError[]];
    const message = error.message.replace(first.message, () => first.message + advice);
    const table = { ...reading.shown, waysOut: ways.map((way) => way.options) };
    throw new Refusal(error.code, message, [{ ...first, message: first.message + advice }, ...others], {
      table,
    });
  }
}
