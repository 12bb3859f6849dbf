import { randomInt, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import { nameKey, numberedName } from '../../domain/players/names.js';
import { Refusal } from '../../domain/refusal.js';
import { nobodysId } from '../../domain/state.js';
import { Directory } from '../../event-store/directory.js';
import { Ledger } from '../../event-store/ledger.js';
import type { JsonResponse, Submission } from '../../event-store/submission.js';
import type { CallerContext } from '../../http/caller.js';
import { externalIdIn } from '../../http/fields.js';
import { saltText } from '../../proofs/node/texts.js';
import { mayUseExternalIds } from '../auth/index.js';
import { clearExternalId, ExternalIdRow, externalIdsForbidden } from './external-ids.js';
import { PlayerRow } from './players.projection.js';

/** Whom a command is about. With `nameDigest`, the command is to add them. */
export interface Subject {
  playerId: string;
  nameDigest?: string;
}

/** Its `reads` must be the same for every subject. */
type SubmissionFor<Body extends object, Kept> = (subject: Subject) => Submission<Body, Kept>;

interface Attempt {
  externalId: string;
  name?: string;
  /** Who had the id when the batch first looked, or `null` for nobody. */
  holderId?: string | null;
  /** A removed player, whom a batch's cache may still hold for the id. */
  formerHolderId?: string;
}

/** Namesakes are numbered in order up to this, and at random beyond it, so that a common name costs no more. */
const NUMBERS_IN_ORDER = 100;

/** The batch has loaded the records of another player than the one who has the id by now. */
class HolderChanged extends Error {}

function isRefusal(error: unknown, code: Refusal['code']): boolean {
  return error instanceof Refusal && error.code === code;
}

/** Submits commands whose player is named by an external id, and may be new. The batch itself looks the id up. */
@Injectable()
export class ExternalPlayers {
  constructor(
    private readonly ledger: Ledger,
    private readonly database: Database,
    private readonly directory: Directory,
  ) {}

  /**
   * `playerId` is a UUID or an `ext:` id. If nobody has that and there is a `name`, the subject is a newcomer, whose
   * name and external id are stored with the command. A name that is taken gets a number, unless it is `exact`.
   */
  async submit<Body extends object, Kept>(
    { league, caller }: CallerContext,
    { playerId, name, exact = false }: { playerId: string; name?: string; exact?: boolean },
    submissionFor: SubmissionFor<Body, Kept>,
  ): Promise<JsonResponse> {
    const externalId = externalIdIn(playerId);
    if (externalId === undefined) return this.ledger.submit(submissionFor({ playerId }));
    if (!mayUseExternalIds(caller)) throw externalIdsForbidden();

    for (let attempt: Attempt = { externalId, name }; ; attempt = { ...attempt, holderId: undefined }) {
      try {
        return await this.ledger.submit(withSubject(attempt, submissionFor));
      } catch (error) {
        if (error instanceof HolderChanged) continue;
        if (name === undefined) throw error;
        const { holderId } = attempt;
        const mayBeRemoved = isRefusal(error, 'player-not-found') || isRefusal(error, 'external-id-exists');
        if (isRefusal(error, 'player-exists') && !exact) attempt.name = await this.freeName(league, name);
        else if (mayBeRemoved && holderId && (await this.takeIdIfRemoved(league, holderId)))
          attempt.formerHolderId = holderId;
        else throw error;
      }
    }
  }

  private async freeName(league: string, name: string): Promise<string> {
    const names = Array.from({ length: NUMBERS_IN_ORDER - 1 }, (_, index) => numberedName(name, index + 2));
    const wanted = names.map((numbered) => ({ lookup: nameKey(numbered) }));
    const holders = await this.directory.withLeague(league, (leagueId) =>
      this.database.table(PlayerRow).find(this.database, { leagueId }, wanted),
    );
    const taken = new Set(holders.map(({ lookup }) => lookup));
    return (
      names.find((numbered) => !taken.has(nameKey(numbered))) ??
      numberedName(name, randomInt(NUMBERS_IN_ORDER + 1, 10 ** 8))
    );
  }

  /** It needs no lock, because a removed player never comes back and cannot be banned. */
  private takeIdIfRemoved(league: string, id: string): Promise<boolean> {
    return this.directory.withLeague(league, async (leagueId) => {
      const [player] = await this.database.table(PlayerRow).find(this.database, { leagueId }, [{ id }]);
      const isFree = player?.status === 'removed' && !player.banned;
      if (isFree) await clearExternalId(this.database, leagueId, id);
      return isFree;
    });
  }
}

/** Notes in `attempt` whom the batch found. */
function withSubject<Body extends object, Kept>(
  attempt: Attempt,
  submissionFor: SubmissionFor<Body, Kept>,
): Submission<Body, Kept> {
  const { externalId, name, formerHolderId } = attempt;
  const key = { entity: ExternalIdRow, field: 'externalId', value: externalId };
  const forNobody = submissionFor({ playerId: nobodysId() });
  let found: { submission: Submission<Body, Kept>; more: Pick<Submission, 'texts' | 'rows'> } | undefined;

  function find(holderId: string | null): NonNullable<typeof found> {
    if (holderId !== null) return { submission: submissionFor({ playerId: holderId }), more: {} };
    if (name === undefined) return { submission: forNobody, more: {} };
    const [playerId, text] = [randomUUID(), saltText(name)];
    const row = { playerId, externalId };
    return {
      submission: submissionFor({ playerId, nameDigest: text.digest }),
      more: { texts: [text], rows: [{ entity: ExternalIdRow, row }] },
    };
  }

  return Object.assign<object, typeof forNobody, Partial<typeof forNobody>>({}, forNobody, {
    reads: [key, ...(forNobody.reads ?? [])],
    revise(rows, ...league) {
      const stored = rows.get(key)?.playerId;
      const holderId = stored === undefined || stored === formerHolderId ? null : stored;
      if (found && holderId !== attempt.holderId) throw new HolderChanged();
      attempt.holderId = holderId;
      const { submission, more } = (found ??= find(holderId));
      const revised = Object.assign({}, submission, submission.revise?.(rows, ...league));
      return Object.assign(revised, {
        context: holderId === null ? revised.context : { ...revised.context, about: [holderId] },
        texts: [...(more.texts ?? []), ...(revised.texts ?? [])],
        rows: [...(more.rows ?? []), ...(revised.rows ?? [])],
      });
    },
  });
}
