import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { KEY_ROLES, type KeyRole } from '../../../domain/state.js';
import { Ledger } from '../../../event-store/ledger.js';
import type { CommandContext, JsonResponse } from '../../../event-store/submission.js';
import { Echoed, Flag, Instant, Name, OneOf, PlayerId } from '../../../http/fields.js';
import { saltText } from '../../../proofs/node/texts.js';
import { Actors } from '../actors.js';
import type { Key } from '../dto/key.dto.js';
import { keyHashRow } from '../key-hashes.js';
import { newLeagueKey } from '../key-secret.js';

export class KeyDto {
  @OneOf(KEY_ROLES, { description: 'What the key may do.', example: 'auditor' })
  role!: KeyRole;

  @PlayerId({ description: 'For the role `player`: whose key it is.', optional: true })
  playerId?: string;

  @Name({
    description:
      "Whose key it is, such as Ms Lee. Every reader sees it, unless the key is a player's: then it is a private note.",
    optional: true,
  })
  label?: string;

  @Flag({
    description: 'For the role `scorer`: it may name players as `ext:ID`, and see and set those ids.',
    optional: true,
  })
  externalIds?: boolean;

  @Instant({ description: 'When it stops working. Never, by default.', optional: true })
  expiresAt?: string;

  @Echoed()
  issuedAt?: string;
}

export class IssueKey extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly wanted: KeyDto,
  ) {
    super();
  }
}

@CommandHandler(IssueKey)
export class IssueKeyHandler implements ICommandHandler<IssueKey> {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
  ) {}

  execute({ context, wanted }: IssueKey): Promise<JsonResponse> {
    const { role, playerId, label, expiresAt } = wanted;
    const externalIds = wanted.externalIds ? true : undefined;
    const keyId = randomUUID();
    const key = newLeagueKey(context.league);
    const text = label === undefined ? undefined : saltText(label, role === 'player');
    return this.ledger.submit<Key, Key>({
      context,
      command: { type: 'IssueKey', keyId, role, playerId, labelDigest: text?.digest, externalIds, expiresAt },
      texts: text && [text],
      rows: [keyHashRow(keyId, key)],
      answer: ({ at }) => ({ id: keyId, role, playerId, issuedAt: at, label, externalIds, expiresAt }),
      storedAs: {
        form: 'key',
        keep: ({ label, ...kept }) => kept,
        fill: async (kept, { leagueId }) => {
          const actor = `key:${kept.id}` as const;
          return {
            ...kept,
            label: (await Actors.find(this.database, leagueId, [actor])).by(actor, { role: 'organiser' })
              .label,
          };
        },
      },
      shownOnce: { key },
    });
  }
}
