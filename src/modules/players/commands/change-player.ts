import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { invalidField, Refusal } from '../../../domain/refusal.js';
import { activePlayerOf } from '../../../domain/state.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { JsonResponse, Submission } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import type { CallerContext } from '../../../http/caller.js';
import { Name } from '../../../http/fields.js';
import { mayInspect } from '../../auth/index.js';
import type { Player } from '../dto/player.dto.js';
import { clearExternalId, externalIdsOf, storeExternalIds } from '../external-ids.js';
import { PlayerAnswers } from '../player-answers.js';
import { checkIdFree, DetailsDto, NAME, salted } from './add-player.js';

export class PlayerChangesDto extends DetailsDto {
  @Name({ ...NAME, optional: true })
  name?: string;
}

export class ChangePlayer extends Command<JsonResponse> {
  constructor(
    readonly context: CallerContext,
    readonly playerId: string,
    readonly changes: PlayerChangesDto,
  ) {
    super();
  }
}

@CommandHandler(ChangePlayer)
export class ChangePlayerHandler implements ICommandHandler<ChangePlayer> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
    private readonly database: Database,
  ) {}

  /** Each change is a command of its own, and all are made or none. */
  execute({ context, playerId, changes }: ChangePlayer): Promise<JsonResponse> {
    const { externalId } = changes;
    const [name, group] = salted(changes.name, changes.group);
    const { answer, storedAs } = this.answers.of(
      playerId,
      context.caller,
      externalId === undefined ? undefined : changes,
    );
    const steps: Submission[] = [];
    if (name)
      steps.push({
        context,
        command: { type: 'RenamePlayer', playerId, nameDigest: name.digest },
        texts: [name],
      });
    if (changes.group !== undefined)
      steps.push({
        context,
        command: { type: 'GroupPlayer', playerId, groupDigest: group?.digest },
        texts: group && [group],
      });
    const [first] = steps;
    if (externalId === undefined && !first)
      throw invalidField('name', 'name is required, unless you give externalId or group.');
    if (externalId === undefined && first && steps.length === 1)
      return this.ledger.submit({ ...first, answer, storedAs });
    if (!mayInspect(context.caller))
      throw new Refusal('forbidden', 'Only an organiser may change a group or an external id.');

    const run = async (batch: Batch): Promise<Player> => {
      for (const step of steps) await batch.run(step);
      if (externalId !== undefined) await this.changeId(batch, context, playerId, externalId);
      return answer(batch.applied);
    };
    return this.ledger.runAlone({ context, lock: 'write', about: [playerId], storedAs, run });
  }

  private async changeId(
    batch: Batch,
    context: CallerContext,
    playerId: string,
    externalId: string | null,
  ): Promise<void> {
    const { sql, head, cache } = batch;
    await cache.load(sql, { players: [playerId] });
    activePlayerOf(cache.state, playerId);
    if (
      ((await externalIdsOf(sql, head.leagueId, context.caller, [playerId])).get(playerId) ?? null) ===
      externalId
    )
      return;
    await batch.run({ context, command: { type: 'ChangeExternalId', playerId } });
    if (externalId === null) return clearExternalId(sql, head.leagueId, playerId);
    await checkIdFree(batch, externalId);
    await storeExternalIds(this.database, batch, [{ playerId, externalId }]);
  }
}
