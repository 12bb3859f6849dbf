import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { preferIndexOrder } from '../../../database/index-order.js';
import { nameKey } from '../../../domain/players/names.js';
import type { Tally } from '../../../domain/players/standing.js';
import { leagueOf } from '../../../domain/state.js';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import { Ledger } from '../../../event-store/ledger.js';
import { Maintenance, MANY_ROWS } from '../../../event-store/maintenance.js';
import { type CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { chunksOf } from '../../../formats/chunks.js';
import { type FilePlayer, type PlayerFile, readPlayerFile } from '../../../formats/player-file/index.js';
import type { OpenLeague } from '../../../http/caller.js';
import { saltText } from '../../../proofs/node/texts.js';
import type { ImportDto } from '../dto/import-options.dto.js';
import type { ImportResult } from '../dto/player.dto.js';
import { storeExternalIds } from '../external-ids.js';
import { MOST_LINES_SHOWN, type Newcomers, newcomersIn } from '../newcomers.js';

function openingTally({ played, won, lost, tied, points }: FilePlayer, startingPoints: number): Tally {
  return { played, won, lost, tied, points: points ?? startingPoints };
}

/** One command, written a chunk at a time within one transaction. */
async function enrol(
  database: Database,
  batch: Batch,
  context: CommandContext,
  players: FilePlayer[],
): Promise<void> {
  const { startingPoints } = leagueOf(batch.cache.state);
  const commandEnd = batch.head.position + players.length;
  for (const chunk of chunksOf(players)) {
    const named = chunk.map((player) => ({
      player,
      playerId: randomUUID(),
      name: saltText(player.name),
      group: player.group === undefined ? undefined : saltText(player.group),
    }));
    const rows = named.map(({ player, playerId, name, group }) => ({
      playerId,
      nameDigest: name.digest,
      ...openingTally(player, startingPoints),
      groupDigest: group?.digest,
    }));
    // The names are known to be free.
    for (const { name } of chunk) batch.cache.assumeAbsent('names', nameKey(name));
    const texts = named.flatMap(({ name, group }) => (group ? [name, group] : [name]));
    await batch.commit({ context, command: { type: 'ImportPlayers', players: rows }, texts }, commandEnd);
    await storeExternalIds(
      database,
      batch,
      named.flatMap(({ playerId, player: { externalId } }) =>
        externalId === undefined ? [] : { playerId, externalId },
      ),
    );
  }
}

function resultOf(file: PlayerFile, { added, warnings }: Newcomers): ImportResult {
  return {
    imported: added.length,
    skipped: file.players.length - added.length,
    warnings: [...file.warnings, ...warnings],
  };
}

export class ImportPlayers extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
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
    private readonly maintenance: Maintenance,
    private readonly checkpoints: CheckpointSigner,
  ) {}

  async execute({ context, league, bytes, options }: ImportPlayers): Promise<JsonResponse> {
    const file = await readPlayerFile(bytes, options);
    if (options.dryRun) {
      const found = await newcomersIn(this.database, league.leagueId, file, options);
      const preview = found.added
        .slice(0, MOST_LINES_SHOWN)
        .map((player) => ({ ...player, ...openingTally(player, league.settings.startingPoints) }));
      const receipt = await this.checkpoints.signed(league, league);
      return new JsonResponse(
        JSON.stringify({ ...resultOf(file, found), preview, table: file.table, receipt }),
      );
    }
    const run = async (batch: Batch): Promise<ImportResult> => {
      await preferIndexOrder(batch.sql);
      const found = await newcomersIn(batch.sql, batch.head.leagueId, file, options);
      await enrol(this.database, batch, context, found.added);
      return resultOf(file, found);
    };
    const answer = await this.ledger.runAlone({ context, lock: 'write', run });
    if (file.players.length >= MANY_ROWS && !answer.replayed) await this.maintenance.afterBulkWrite();
    return answer;
  }
}
