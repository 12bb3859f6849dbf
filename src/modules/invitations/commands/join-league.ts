import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import { Database } from '../../../database/database.js';
import { invitationNotFound } from '../../../domain/invitations/invitations.js';
import { Refusal } from '../../../domain/refusal.js';
import { HeadRow } from '../../../event-store/entities.js';
import { Ledger } from '../../../event-store/ledger.js';
import { type Idempotency, JsonResponse } from '../../../event-store/submission.js';
import { Name, Text } from '../../../http/fields.js';
import { saltText } from '../../../proofs/node/texts.js';
import { keyHashRow, newLeagueKey } from '../../auth/index.js';
import { type KeptPlayer, PlayerAnswers } from '../../players/index.js';
import { codeHash, findCode } from '../codes.js';
import type { Joined } from '../dto/invitation.dto.js';
import { InvitationRow } from '../invitations.projection.js';
import { WrongCodes } from '../wrong-codes.js';

export class JoinDto {
  @Text(1, 40, { description: 'In any letter case, with or without its dashes.', example: 'K7M-Q2X-9PD' })
  code!: string;

  @Name({ description: 'Unique in the league, whatever the letter case.', example: 'Ada King' })
  name!: string;
}

export class JoinLeague extends Command<JsonResponse> {
  constructor(
    readonly join: JoinDto,
    readonly address: string,
    readonly idempotency?: Idempotency,
  ) {
    super();
  }
}

@CommandHandler(JoinLeague)
export class JoinLeagueHandler implements ICommandHandler<JoinLeague> {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
    @InjectRepository(HeadRow) private readonly heads: Repository<HeadRow>,
    private readonly answers: PlayerAnswers,
    private readonly wrongCodes: WrongCodes,
  ) {}

  async execute(command: JoinLeague): Promise<JsonResponse> {
    try {
      return await this.admit(command);
    } catch (error) {
      if (error instanceof Refusal && error.code === 'invitation-not-found')
        this.wrongCodes.count(command.address);
      throw error;
    }
  }

  private async admit({ join, idempotency }: JoinLeague): Promise<JsonResponse> {
    const { league, invitationId, groupName } = await this.find(codeHash(join.code));
    const [playerId, keyId, key] = [randomUUID(), randomUUID(), newLeagueKey(league)];
    const [name, group] = [saltText(join.name), groupName === undefined ? undefined : saltText(groupName)];
    const { answer, storedAs } = this.answers.of(playerId, undefined, {});
    const context = { league, actor: 'system' } as const;
    const first = await this.ledger.submit<Joined, KeptPlayer>({
      context: { ...context, idempotency },
      command: {
        type: 'JoinLeague',
        invitationId,
        playerId,
        keyId,
        nameDigest: name.digest,
        groupDigest: group?.digest,
      },
      texts: group ? [name, group] : [name],
      rows: [keyHashRow(keyId, key)],
      answer: async (applied) => ({ league, player: await answer(applied) }),
      shownOnce: { key },
      storedAs: {
        form: 'join',
        keep: ({ player }) => storedAs.keep(player),
        fill: async (...kept) => ({ league, player: await storedAs.fill(...kept) }),
      },
    });
    if (!first.replayed) return first;

    // The first answer was lost, and its key with it.
    const { player } = JSON.parse(first.json) as Joined;
    const again = await this.ledger.submit<Joined, never>({
      context,
      command: { type: 'ReplaceJoinKey', playerId: player.id, keyId },
      rows: [keyHashRow(keyId, key)],
      answer: ({ state }) => ({ league, player, key: state.keys.get(keyId) && key }),
    });
    return new JsonResponse(again.json, true);
  }

  private async find(hash: string): Promise<{ league: string; invitationId: string; groupName?: string }> {
    const { database } = this;
    const code = await findCode(database, hash);
    if (!code) throw invitationNotFound();
    const { leagueId, invitationId } = code;
    const head = await this.heads.findOneBy({ leagueId, retired: false });
    const [row] = await database.table(InvitationRow).find(database, { leagueId }, [{ id: invitationId }]);
    if (!head || !row) throw invitationNotFound();
    return { league: head.slug, invitationId, groupName: row.state.group };
  }
}
