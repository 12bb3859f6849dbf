import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Page, Player } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import { Parameters, type Sql } from '../database/sql.js';
import type { OpenLeague } from '../http/caller.js';
import { Name, NamePrefix } from '../http/fields.js';
import { pageOf, PagingDto, placeOf } from '../http/paging.js';
import { countAboveSql } from '../ranks/ranks.js';
import { matching } from '../rules/fields.js';
import { lookupName } from '../rules/names.js';
import { playerNotFound } from '../rules/state.js';
import { playerBody, type RankedPlayer, SHOWN_FIELDS } from './player-body.js';

const LAST_CHARACTER = '\u{10ffff}';

export class PlayerFilterDto extends PagingDto {
  @Name({ description: 'The whole name, in any letter case.', optional: true })
  name?: string;

  @NamePrefix({ description: 'How the name begins, in any letter case.', optional: true })
  search?: string;
}

type FoundPlayer = RankedPlayer & { lookup: string };

/** Players who share a total share one count. */
function findPlayers(sql: Sql, selection: string, values: unknown[]): Promise<FoundPlayer[]> {
  return sql.query<FoundPlayer>(
    `WITH found AS (SELECT ${SHOWN_FIELDS}, lookup FROM players WHERE ${inUse('players')} AND ${selection}),
     ranks AS MATERIALIZED (
       SELECT points, 1 + ${countAboveSql('totals.points')} AS rank
       FROM (SELECT DISTINCT points FROM found WHERE lookup IS NOT NULL) totals)
     SELECT * FROM found JOIN ranks USING (points) WHERE lookup IS NOT NULL ORDER BY lookup`,
    values,
    { prepared: true },
  );
}

export class GetPlayer extends Query<Player> {
  constructor(
    readonly league: OpenLeague,
    readonly playerId: string,
  ) {
    super();
  }
}

@QueryHandler(GetPlayer)
export class GetPlayerHandler implements IQueryHandler<GetPlayer> {
  constructor(private readonly database: Database) {}

  async execute({ league, playerId }: GetPlayer): Promise<Player> {
    const [player] = await findPlayers(this.database, 'id = $2 OFFSET 0', [league.leagueId, playerId]);
    if (!player) throw playerNotFound(playerId);
    return playerBody(player);
  }
}

export class ListPlayers extends Query<Page<Player>> {
  constructor(
    readonly league: OpenLeague,
    readonly filter: PlayerFilterDto,
  ) {
    super();
  }
}

@QueryHandler(ListPlayers)
export class ListPlayersHandler implements IQueryHandler<ListPlayers> {
  constructor(private readonly database: Database) {}

  async execute({ league, filter: { name, search, limit, cursor } }: ListPlayers): Promise<Page<Player>> {
    const parameters = new Parameters([league.leagueId, limit + 1]);
    const conditions = [
      `lookup > ${parameters.add(placeOf(cursor, matching(/^[ -~\u00a0-\uffff]+$/)) ?? '')}`,
    ];
    if (name !== undefined) conditions.push(`lookup = ${parameters.add(lookupName(name))}`);
    if (search !== undefined) {
      const prefix = lookupName(search);
      conditions.push(
        `lookup BETWEEN ${parameters.add(prefix)} AND ${parameters.add(prefix + LAST_CHARACTER)}`,
      );
    }
    const selection = `${conditions.join(' AND ')} ORDER BY lookup LIMIT $2`;
    const rows = await findPlayers(this.database, selection, parameters.values);
    const { items, next } = pageOf(rows, limit, ({ lookup }) => lookup);
    return { items: items.map(playerBody), next };
  }
}
