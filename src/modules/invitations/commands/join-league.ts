import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { keyHash, newLeagueKey } from '../access/key-secret.js';
import { saltText } from '../chain/texts.js';
import type { Joined } from '../client/contract.js';
import { Database } from '../database/database.js';
import { Name, Text } from '../http/fields.js';
import { HeadRow } from '../ledger/entities.js';
import { Ledger } from '../ledger/ledger.js';
import { Answer, type Idempotency } from '../ledger/submission.js';
import { type KeptPlayer, PlayerAnswers } from '../players/player-answers.js';
import { invitationNotFound } from '../rules/invitations.js';
import { codeHash, findCode } from './codes.js';
import { InvitationRow } from './invitations.projection.js';
import { WrongCodes } from './wrong-codes.js';

export class JoinDto {
  @Text(1, 40, { description: 'In any letter case, with or without its dashes.', example: 'K7M-Q2X-9PD' })
  code!: string;

  @Name({ description: 'Unique in the league, whatever the letter case.', example: 'Ada King' })
  name!: string;
}

export class JoinLeague extends Command<Answer> {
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
    private readonly answers: PlayerAnswers,
    private readonly wrongCodes: WrongCodes,
  ) {}

  async execute({ join, address, idempotency }: JoinLeague): Promise<Answer> {
    const hash = codeHash(join.code);
    this.wrongCodes.admit(address, hash);
    const { league, invitationId, groupName } = await this.find(hash);
    const [playerId, keyId, key] = [randomUUID(), randomUUID(), newLeagueKey(league)];
    const [name, group] = [saltText(join.name), groupName === undefined ? undefined : saltText(groupName)];
    const { answer, storedAs } = this.answers.of(playerId, undefined, {});
    const envelope = { league, actor: 'system' } as const;
    const first = await this.ledger.submit<Joined, KeptPlayer>({
      envelope: { ...envelope, idempotency },
      command: {
        type: 'JoinLeague',
        invitationId,
        playerId,
        keyId,
        nameDigest: name.digest,
        groupDigest: group?.digest,
      },
      texts: group ? [name, group] : [name],
      keyHash: { keyId, hash: keyHash(key) },
      answer: async (applied) => ({ league, player: await answer(applied) }),
      shownOnce: { key },
      storedAs: {
        form: 'join',
        keep: ({ player }) => storedAs.keep(player),
        fill: async (...kept) => ({ league, player: await storedAs.fill(...kept) }),
      },
    });
    this.wrongCodes.noteRight(address, hash);
    if (!first.replayed) return first;

    // The first answer was lost, and its key with it.
    const { player } = JSON.parse(first.json) as Joined;
    const again = await this.ledger.submit<Joined, never>({
      envelope,
      command: { type: 'ReplaceJoinKey', playerId: player.id, keyId },
      keyHash: { keyId, hash: keyHash(key) },
      answer: ({ state }) => ({ league, player, key: state.keys.get(keyId) && key }),
    });
    return new Answer(again.json, true);
  }

  private async find(hash: string): Promise<{ league: string; invitationId: string; groupName?: string }> {
    const { database } = this;
    const code = await findCode(database, hash);
    if (!code) throw invitationNotFound();
    const { leagueId, invitationId } = code;
    const head = await database.read(HeadRow, (heads) => heads.findOneBy({ leagueId, retired: false }));
    const [row] = await database.table(InvitationRow).find(database, { leagueId }, [{ id: invitationId }]);
    if (!head || !row) throw invitationNotFound();
    return { league: head.slug, invitationId, groupName: row.state.group };
  }
}
