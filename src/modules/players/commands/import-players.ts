import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { preferIndexOrder } from '../../../database/index-order.js';
import type { Receipt } from '../../../domain/event.js';
import { nameKey } from '../../../domain/players/names.js';
import type { Tally } from '../../../domain/players/standing.js';
import { leagueOf } from '../../../domain/state.js';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import { Ledger } from '../../../event-store/ledger.js';
import { Maintenance, MANY_ROWS } from '../../../event-store/maintenance.js';
import { type CommandContext, JsonResponse, type Submission } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { chunksOf } from '../../../formats/chunks.js';
import { type FilePlayer, type PlayerFile, readPlayerFile } from '../../../formats/player-file/index.js';
import type { OpenLeague } from '../../../http/caller.js';
import { saltText } from '../../../proofs/node/texts.js';
import type { ImportDto } from '../dto/import-options.dto.js';
import type { ChangedPlayer, ImportResult } from '../dto/player.dto.js';
import { storeExternalIds } from '../external-ids.js';
import { type ImportPlan, MOST_LINES_SHOWN, planImport } from '../import-plan.js';
import { membersBut } from '../members.js';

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

function stepsOf(context: CommandContext, { id: playerId, group, externalId }: ChangedPlayer): Submission[] {
  const steps: Submission[] = [];
  const text = group?.to === undefined ? undefined : saltText(group.to);
  if (group)
    steps.push({
      context,
      command: { type: 'GroupPlayer', playerId, groupDigest: text?.digest },
      texts: text && [text],
    });
  if (externalId !== undefined) steps.push({ context, command: { type: 'ChangeExternalId', playerId } });
  return steps;
}

/** The commands that an organiser would give for each player by hand. */
async function update(
  database: Database,
  batch: Batch,
  context: CommandContext,
  changes: ChangedPlayer[],
): Promise<void> {
  for (const chunk of chunksOf(changes)) {
    const steps = chunk.flatMap((change) => stepsOf(context, change));
    await batch.load(steps);
    for (const step of steps) batch.apply(step);
    await batch.writeLocked({ isLast: false });
    batch.cache.trim();
    batch.signing.trim();
    await storeExternalIds(
      database,
      batch,
      chunk.flatMap(({ id, externalId }) => (externalId === undefined ? [] : { playerId: id, externalId })),
    );
  }
}

function resultOf(file: PlayerFile, plan: ImportPlan, { updateExisting }: ImportDto): ImportResult {
  return {
    imported: plan.added.length,
    skipped: plan.listed.length,
    ...(updateExisting && { updated: plan.updated.length }),
    warnings: [...file.warnings, ...plan.warnings],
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
    if (options.dryRun) return new JsonResponse(JSON.stringify(await this.rehearse(league, file, options)));
    const run = async (batch: Batch): Promise<ImportResult> => {
      await preferIndexOrder(batch.sql);
      const plan = await planImport(batch.sql, batch.head.leagueId, file, options);
      await enrol(this.database, batch, context, plan.added);
      await update(this.database, batch, context, plan.updated);
      return resultOf(file, plan, options);
    };
    const answer = await this.ledger.runAlone({ context, lock: 'write', run });
    if (file.players.length >= MANY_ROWS && !answer.replayed) await this.maintenance.afterBulkWrite();
    return answer;
  }

  private async rehearse(
    league: OpenLeague,
    file: PlayerFile,
    options: ImportDto,
  ): Promise<ImportResult & { receipt: Receipt }> {
    const plan = await planImport(this.database, league.leagueId, file, options);
    const absent = await membersBut(this.database, league.leagueId, plan.listed, MOST_LINES_SHOWN);
    const changes = {
      changedCount: plan.changed.length,
      changed: plan.changed.slice(0, MOST_LINES_SHOWN),
      absentCount: absent.count,
      absent: absent.names,
    };
    return {
      ...resultOf(file, plan, options),
      preview: plan.added.slice(0, MOST_LINES_SHOWN).map(({ sharedName, ...player }) => ({
        ...player,
        ...openingTally(player, league.settings.startingPoints),
      })),
      changes: plan.listed.length + absent.count > 0 ? changes : undefined,
      table: file.table,
      receipt: await this.checkpoints.signed(league, league),
    };
  }
}
