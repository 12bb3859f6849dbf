import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { mayInspect } from '../access/privacy.js';
import { type SaltedText, saltText } from '../chain/texts.js';
import type { Player } from '../client/contract.js';
import { Database } from '../database/database.js';
import type { CallerEnvelope } from '../http/caller.js';
import { ExternalId, Name, Note, Private, WholeNumber } from '../http/fields.js';
import type { Batch } from '../ledger/batch.js';
import { Ledger } from '../ledger/ledger.js';
import type { Answer, Envelope, Submission } from '../ledger/submission.js';
import { LIMITS } from '../rules/limits.js';
import { invalidField, Refusal } from '../rules/refusal.js';
import { activePlayerOf } from '../rules/state.js';
import {
  clearExternalId,
  externalIdExists,
  externalIdsOf,
  holdersOfIds,
  storeExternalIds,
} from './external-ids.js';
import { PlayerAnswers } from './player-answers.js';

const NAME = { description: 'Unique in the league, whatever the letter case.', example: 'Ada King' };

class DetailsDto {
  @ExternalId({
    description: 'Their id in another system. Only organisers, auditors and they themselves see it.',
    optional: true,
    nullable: true,
  })
  externalId?: string | null;

  @Name({ description: 'A section or a team.', optional: true, nullable: true })
  group?: string | null;
}

export class NewPlayerDto extends DetailsDto {
  @Name(NAME)
  name!: string;
}

export class PlayerChangesDto extends DetailsDto {
  @Name({ ...NAME, optional: true })
  name?: string;
}

export class CorrectionDto {
  @WholeNumber(-LIMITS.points, LIMITS.points, {
    description: 'The points to add, or below 0 to take.',
    example: 25,
  })
  delta!: number;

  @Note({ description: 'Why. Every reader sees it, unless it is `private`.', example: 'Prize for week 3' })
  note!: string;

  @Private()
  private?: boolean;
}

function salted(...texts: (string | null | undefined)[]): (SaltedText | undefined)[] {
  return texts.map((text) => (typeof text === 'string' ? saltText(text) : undefined));
}

async function checkIdFree({ sql, head }: Batch, externalId: string): Promise<void> {
  if ((await holdersOfIds(sql, head.leagueId, [externalId])).size > 0) throw externalIdExists();
}

export class AddPlayer extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly player: NewPlayerDto,
  ) {
    super();
  }
}

@CommandHandler(AddPlayer)
export class AddPlayerHandler implements ICommandHandler<AddPlayer> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
    private readonly database: Database,
  ) {}

  execute({ envelope, player }: AddPlayer): Promise<Answer> {
    const playerId = randomUUID();
    const [name, [group]] = [saltText(player.name), salted(player.group)];
    const { answer, storedAs } = this.answers.of(playerId, envelope.caller, player);
    const command = {
      type: 'AddPlayer',
      playerId,
      nameDigest: name.digest,
      groupDigest: group?.digest,
    } as const;
    const submission = { envelope, command, texts: group ? [name, group] : [name], answer, storedAs };
    const { externalId } = player;
    if (typeof externalId !== 'string') return this.ledger.submit(submission);
    if (!mayInspect(envelope.caller))
      throw new Refusal('forbidden', 'Only an organiser may give an external id.');
    const run = async (batch: Batch): Promise<Player> => {
      await checkIdFree(batch, externalId);
      const body = await answer(await batch.run(submission));
      await storeExternalIds(this.database, batch, [{ playerId, externalId }]);
      return body;
    };
    return this.ledger.runAlone({ envelope, lock: 'write', about: [playerId], storedAs, run });
  }
}

export class ChangePlayer extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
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
  execute({ envelope, playerId, changes }: ChangePlayer): Promise<Answer> {
    const { externalId } = changes;
    const [name, group] = salted(changes.name, changes.group);
    const { answer, storedAs } = this.answers.of(
      playerId,
      envelope.caller,
      externalId === undefined ? undefined : changes,
    );
    const steps: Submission[] = [];
    if (name)
      steps.push({
        envelope,
        command: { type: 'RenamePlayer', playerId, nameDigest: name.digest },
        texts: [name],
      });
    if (changes.group !== undefined)
      steps.push({
        envelope,
        command: { type: 'GroupPlayer', playerId, groupDigest: group?.digest },
        texts: group && [group],
      });
    const [first] = steps;
    if (externalId === undefined && !first)
      throw invalidField('name', 'name is required, unless you give externalId or group.');
    if (externalId === undefined && first && steps.length === 1)
      return this.ledger.submit({ ...first, answer, storedAs });
    if (!mayInspect(envelope.caller))
      throw new Refusal('forbidden', 'Only an organiser may change a group or an external id.');

    const run = async (batch: Batch): Promise<Player> => {
      for (const step of steps) await batch.run(step);
      if (externalId !== undefined) await this.changeId(batch, envelope, playerId, externalId);
      return answer(batch.applied);
    };
    return this.ledger.runAlone({ envelope, lock: 'write', about: [playerId], storedAs, run });
  }

  private async changeId(
    batch: Batch,
    envelope: CallerEnvelope,
    playerId: string,
    externalId: string | null,
  ): Promise<void> {
    const { sql, head, cache } = batch;
    await cache.load(sql, { players: [playerId] });
    activePlayerOf(cache.state, playerId);
    if (
      ((await externalIdsOf(sql, head.leagueId, envelope.caller, [playerId])).get(playerId) ?? null) ===
      externalId
    )
      return;
    await batch.run({ envelope, command: { type: 'ChangeExternalId', playerId } });
    if (externalId === null) return clearExternalId(sql, head.leagueId, playerId);
    await checkIdFree(batch, externalId);
    await storeExternalIds(this.database, batch, [{ playerId, externalId }]);
  }
}

export class RemovePlayer extends Command<Answer> {
  constructor(
    readonly envelope: Envelope,
    readonly playerId: string,
  ) {
    super();
  }
}

@CommandHandler(RemovePlayer)
export class RemovePlayerHandler implements ICommandHandler<RemovePlayer> {
  constructor(private readonly ledger: Ledger) {}

  execute({ envelope, playerId }: RemovePlayer): Promise<Answer> {
    return this.ledger.submit({ envelope, command: { type: 'RemovePlayer', playerId } });
  }
}

export class CorrectPoints extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly playerId: string,
    readonly correction: CorrectionDto,
  ) {
    super();
  }
}

@CommandHandler(CorrectPoints)
export class CorrectPointsHandler implements ICommandHandler<CorrectPoints> {
  constructor(
    private readonly ledger: Ledger,
    private readonly answers: PlayerAnswers,
  ) {}

  execute({ envelope, playerId, correction }: CorrectPoints): Promise<Answer> {
    const text = saltText(correction.note, correction.private);
    return this.ledger.submit({
      envelope,
      command: { type: 'CorrectPoints', playerId, delta: correction.delta, noteDigest: text.digest },
      texts: [text],
      ...this.answers.of(playerId, envelope.caller),
    });
  }
}
