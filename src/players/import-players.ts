import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { saltText } from '../chain/texts.js';
import type { ImportResult, LineError } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import type { Sql } from '../database/sql.js';
import { chunksOf } from '../formats/chunks.js';
import { type FilePlayer, readPlayerFile } from '../formats/player-file/index.js';
import type { OpenLeague } from '../http/caller.js';
import { Flag, Text } from '../http/fields.js';
import type { Batch } from '../ledger/batch.js';
import { Ledger } from '../ledger/ledger.js';
import { Notary } from '../ledger/notary.js';
import { Answer, type Envelope } from '../ledger/submission.js';
import { MANY_ROWS, Upkeep } from '../ledger/upkeep.js';
import { lookupName } from '../rules/names.js';
import { Refusal } from '../rules/refusal.js';
import type { Tally } from '../rules/standing.js';
import { leagueOf } from '../rules/state.js';

const MOST_LINES_SHOWN = 100;

export class ImportDto {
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
    description: 'Leave out names that the league has, rather than refuse.',
    optional: true,
    inQuery: true,
  })
  skipExisting?: boolean;
}

function openingTally({ played, won, lost, tied, points }: FilePlayer, startingPoints: number): Tally {
  return { played, won, lost, tied, points: points ?? startingPoints };
}

function alreadyThere(existing: FilePlayer[]): Refusal {
  const errors = existing
    .slice(0, MOST_LINES_SHOWN)
    .map(({ line, name }) => ({ line, message: `Player ${name} already exists.` }));
  const detail = `The league already has ${existing.length} of these players, so none was imported.`;
  return new Refusal('player-exists', `${detail} Use skipExisting to add only the others.`, errors);
}

/** The players whose names are free. */
async function newcomers(
  sql: Sql,
  leagueId: number,
  players: FilePlayer[],
  skipExisting = false,
): Promise<FilePlayer[]> {
  const taken = new Set<FilePlayer | undefined>();
  for (const chunk of chunksOf(players)) {
    const found = await sql.query<{ place: number }>(
      `SELECT place FROM json_array_elements_text($2::json) WITH ORDINALITY AS wanted (lookup, place),
       LATERAL (SELECT FROM players WHERE ${inUse('players')} AND players.lookup = wanted.lookup LIMIT 1) found`,
      [leagueId, JSON.stringify(chunk.map(({ name }) => lookupName(name)))],
    );
    for (const { place } of found) taken.add(chunk[place - 1]);
  }
  if (taken.size > 0 && !skipExisting) throw alreadyThere(players.filter((player) => taken.has(player)));
  return players.filter((player) => !taken.has(player));
}

/** One command, written a chunk at a time within one transaction. */
async function enrol(batch: Batch, envelope: Envelope, players: FilePlayer[]): Promise<void> {
  const { startingPoints } = leagueOf(batch.cache.state);
  const commandEnd = batch.head.position + players.length;
  for (const chunk of chunksOf(players)) {
    const named = chunk.map((player) => ({ player, text: saltText(player.name) }));
    const rows = named.map(({ player, text }) => ({
      playerId: randomUUID(),
      nameDigest: text.digest,
      ...openingTally(player, startingPoints),
    }));
    for (const { name } of chunk) batch.cache.assumeAbsent('names', lookupName(name));
    const texts = named.map(({ text }) => text);
    await batch.commit({ envelope, command: { type: 'ImportPlayers', players: rows }, texts }, commandEnd);
  }
}

function resultOf(file: { players: FilePlayer[]; warnings: LineError[] }, added: FilePlayer[]): ImportResult {
  return { imported: added.length, skipped: file.players.length - added.length, warnings: file.warnings };
}

export class ImportPlayers extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly league: OpenLeague,
    readonly bytes: Uint8Array,
    readonly options: ImportDto,
  ) {
    super();
  }
}

@CommandHandler(ImportPlayers)
export class ImportPlayersHandler implements ICommandHandler<ImportPlayers> {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
    private readonly upkeep: Upkeep,
    private readonly notary: Notary,
  ) {}

  async execute({
    envelope,
    league,
    bytes,
    options: { columns, dryRun, skipExisting },
  }: ImportPlayers): Promise<Answer> {
    const file = await readPlayerFile(bytes, { columns });
    if (dryRun) {
      const added = await newcomers(this.database, league.leagueId, file.players, skipExisting);
      const preview = added.slice(0, MOST_LINES_SHOWN).map((player) => ({
        line: player.line,
        name: player.name,
        ...openingTally(player, league.settings.startingPoints),
      }));
      const receipt = await this.notary.signed(league, league);
      return new Answer(JSON.stringify({ ...resultOf(file, added), preview, receipt }));
    }

    const run = async (batch: Batch): Promise<ImportResult> => {
      const added = await newcomers(batch.sql, batch.head.leagueId, file.players, skipExisting);
      await enrol(batch, envelope, added);
      return resultOf(file, added);
    };
    const answer = await this.ledger.runAlone({ envelope, lock: 'write', run });
    if (file.players.length >= MANY_ROWS && !answer.replayed) await this.upkeep.afterBulkWrite();
    return answer;
  }
}
