import { Injectable } from '@nestjs/common';
import type { Reader } from '../access/privacy.js';
import type * as Api from '../client/contract.js';
import { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import type { Submission } from '../ledger/submission.js';
import { countAbove } from '../ranks/ranks.js';
import { summary } from '../rules/standing.js';
import { playerOf } from '../rules/state.js';
import { externalIdsOf } from './external-ids.js';
import { playerBody } from './player-body.js';
import { PlayerRow } from './players.projection.js';

export type KeptPlayer = Omit<Api.Player, 'name' | 'summary' | 'group' | 'externalId'>;

type PlayerAnswer = Required<Pick<Submission<Api.Player, KeptPlayer>, 'answer' | 'storedAs'>>;

/** How a command about one player is answered. */
@Injectable()
export class PlayerAnswers {
  constructor(private readonly database: Database) {}

  /** A newcomer's external id, or a changed one, is `given`, and needs no look-up. */
  of(playerId: string, reader: Reader, given?: { externalId?: string | null }): PlayerAnswer {
    const readId = async (sql: Sql, leagueId: number): Promise<string | undefined> =>
      (await externalIdsOf(sql, leagueId, reader, [playerId])).get(playerId);
    return {
      async answer(applied) {
        const player = playerOf(applied.state, playerId);
        const rank = (await countAbove(player.points, applied)) + 1;
        const externalId = given
          ? given.externalId
          : await applied.readStored(`id ${playerId} ${reader?.role ?? ''}`, readId);
        return playerBody({ ...player, rank, externalId: externalId ?? undefined });
      },
      storedAs: {
        form: 'player',
        keep: ({ name, summary, group, externalId, ...kept }) => kept,
        fill: async ({ id, ...figures }, { leagueId }) => {
          const [row] = await this.database.table(PlayerRow).find(this.database, { leagueId }, [{ id }]);
          const [name, externalId] = [row?.name ?? '', await readId(this.database, leagueId)];
          return {
            id,
            name,
            externalId,
            group: row?.later?.group,
            ...figures,
            summary: summary({ ...figures, name }),
          };
        },
      },
    };
  }
}
