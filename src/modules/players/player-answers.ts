import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import type { Sql } from '../../database/sql.js';
import { summary } from '../../domain/players/standing.js';
import { leagueOf, playerOf } from '../../domain/state.js';
import type { Submission } from '../../event-store/submission.js';
import { mayUseExternalIds, type Reader } from '../auth/index.js';
import { countAbove, readLeague } from '../leagues/index.js';
import type * as Api from './dto/player.dto.js';
import { externalIdsOf } from './external-ids.js';
import { playerBody } from './player-body.js';
import { PlayerRow } from './players.projection.js';

export type KeptPlayer = Omit<Api.Player, 'name' | 'summary' | 'group' | 'externalId'>;

type PlayerAnswer = Required<Pick<Submission<Api.Player, KeptPlayer>, 'answer' | 'storedAs'>>;

async function storedIds(sql: Sql, leagueId: number, playerIds: string[]): Promise<(string | undefined)[]> {
  const ids = await externalIdsOf(sql, leagueId, { role: 'admin' }, playerIds);
  return playerIds.map((id) => ids.get(id));
}

/** How a command about one player is answered. */
@Injectable()
export class PlayerAnswers {
  constructor(private readonly database: Database) {}

  /** A newcomer's external id, or a changed one, is `given`, and needs no look-up. */
  of(playerId: string, reader: Reader, given?: { externalId?: string | null }): PlayerAnswer {
    const maySeeId = mayUseExternalIds(reader) || reader?.playerId === playerId;
    return {
      async answer(applied) {
        const player = playerOf(applied.state, playerId);
        const [above, externalId] = await Promise.all([
          countAbove(player.points, applied),
          given || !maySeeId ? given?.externalId : applied.stored.one(storedIds, playerId),
        ]);
        return playerBody(
          { ...player, rank: above + 1, externalId: externalId ?? undefined },
          leagueOf(applied.state),
        );
      },
      storedAs: {
        form: 'player',
        keep: ({ name, summary, group, externalId, ...kept }) => kept,
        fill: async ({ id, ...figures }, { leagueId }) => {
          const [row] = await this.database.table(PlayerRow).find(this.database, { leagueId }, [{ id }]);
          const name = row?.name ?? '';
          const externalId = (await externalIdsOf(this.database, leagueId, reader, [id])).get(id);
          const { settings } = await readLeague(this.database, leagueId);
          return {
            id,
            name,
            externalId,
            group: row?.group ?? undefined,
            ...figures,
            summary: summary({ ...figures, name }, settings.games),
          };
        },
      },
    };
  }
}
