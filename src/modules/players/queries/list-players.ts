import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { mayInspect, type Reader } from '../access/privacy.js';
import type { Page, Player } from '../client/contract.js';
import { Database } from '../database/database.js';
import { inUse } from '../database/generations.js';
import { Parameters, type Sql } from '../database/sql.js';
import type { OpenLeague } from '../http/caller.js';
import { ExternalId, Name, NamePrefix } from '../http/fields.js';
import { pageOf, PagingDto, placeOf } from '../http/paging.js';
import { Projections } from '../ledger/projection.js';
import { countAboveSql } from '../ranks/ranks.js';
import { matching } from '../rules/fields.js';
import { distinctName, plainName, lookupApart, lookupName, wordsOf } from '../rules/names.js';
import { invalidField, Refusal } from '../rules/refusal.js';
import { playerNotFound } from '../rules/state.js';
import { externalIdsOf } from './external-ids.js';
import { LAST_CHARACTER, nameSearchSql } from './name-search.js';
import { NAMES } from './names.projection.js';
import { playerBody, type RankedPlayer, SHOWN_FIELDS } from './player-body.js';

export class PlayerFilterDto extends PagingDto {
  @Name({ description: 'The whole name, in any letter case.', optional: true })
  name?: string;

  @NamePrefix({ description: 'How the name begins, in any letter case.', optional: true })
  search?: string;

  @NamePrefix({
    description: 'Words that each begin some word of the name, whatever the case, accents or apostrophes.',
    optional: true,
  })
  q?: string;

  @Name({ description: 'The whole name of a group, in any letter case.', optional: true })
  group?: string;

  @ExternalId({ description: 'For organisers and auditors.', optional: true })
  externalId?: string;
}

const MOST_WORDS = 8;

type FoundPlayer = RankedPlayer & { lookup: string; place: string };

const playersWhere = (selection: string): string =>
  `SELECT ${SHOWN_FIELDS}, lookup, lookup AS place FROM players WHERE ${inUse('players')} AND ${selection}`;

/** Players who share a total share one count. */
async function findPlayers(
  sql: Sql,
  found: string,
  values: [leagueId: number, ...unknown[]],
  reader: Reader,
): Promise<FoundPlayer[]> {
  const players = await sql.query<FoundPlayer>(
    `WITH found AS (${found}),
       ranks AS MATERIALIZED (
         SELECT points, 1 + ${countAboveSql('totals.points')} AS rank
         FROM (SELECT DISTINCT points FROM found WHERE lookup IS NOT NULL) totals)
     SELECT * FROM found JOIN ranks USING (points) WHERE lookup IS NOT NULL ORDER BY place`,
    values,
    { prepared: true },
  );
  const externalIds = await externalIdsOf(
    sql,
    values[0],
    reader,
    players.map(({ id }) => id),
  );
  return players.map((player) => Object.assign(player, { externalId: externalIds.get(player.id) }));
}

export class GetPlayer extends Query<Player> {
  constructor(
    readonly league: OpenLeague,
    readonly playerId: string,
    readonly reader: Reader,
  ) {
    super();
  }
}

@QueryHandler(GetPlayer)
export class GetPlayerHandler implements IQueryHandler<GetPlayer> {
  constructor(private readonly database: Database) {}

  async execute({ league, playerId, reader }: GetPlayer): Promise<Player> {
    const [player] = await findPlayers(
      this.database,
      playersWhere('id = $2 OFFSET 0'),
      [league.leagueId, playerId],
      reader,
    );
    if (!player) throw playerNotFound(playerId);
    return playerBody(player);
  }
}

function byName({ q = '', group, limit }: PlayerFilterDto, after: string, parameters: Parameters): string {
  const words = wordsOf(q).slice(0, MOST_WORDS);
  return `SELECT player.*, named.place FROM (${nameSearchSql({ words, group, after, limit: limit + 1 }, parameters)}) named,
    LATERAL (SELECT ${SHOWN_FIELDS}, lookup FROM players WHERE ${inUse('players')} AND id = named.id LIMIT 1) player`;
}

function byLookup(
  { name, search, group, externalId, limit }: PlayerFilterDto,
  after: string,
  parameters: Parameters,
): string {
  const add = (value: unknown): string => parameters.add(value);
  const conditions = [`lookup > ${add(after)}`];
  if (name !== undefined) conditions.push(`lookup IN (${add(lookupName(name))}, ${add(lookupApart(name))})`);
  if (search !== undefined)
    conditions.push(
      `lookup BETWEEN ${add(lookupName(search))} AND ${add(lookupName(search) + LAST_CHARACTER)}`,
    );
  if (group !== undefined)
    conditions.push(
      `(SELECT group_lookup FROM names WHERE ${inUse('names')} AND id = players.id) = ${add(lookupName(group))}`,
    );
  if (externalId !== undefined)
    conditions.push(
      `id = (SELECT player_id FROM external_ids WHERE league_id = $1 AND external_id = ${add(externalId)})`,
    );
  return playersWhere(
    `${conditions.join(' AND ')} ${externalId === undefined ? `ORDER BY lookup LIMIT ${add(limit + 1)}` : 'OFFSET 0'}`,
  );
}

export class ListPlayers extends Query<Page<Player>> {
  constructor(
    readonly league: OpenLeague,
    readonly filter: PlayerFilterDto,
    readonly reader: Reader,
  ) {
    super();
  }
}

@QueryHandler(ListPlayers)
export class ListPlayersHandler implements IQueryHandler<ListPlayers> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {}

  async execute({ league, filter, reader }: ListPlayers): Promise<Page<Player>> {
    const { name, search, q, group, externalId, limit } = filter;
    if (externalId !== undefined && !mayInspect(reader))
      throw new Refusal('forbidden', 'Only organisers and auditors may search by external id.');
    if ((name ?? search ?? externalId) !== undefined && q !== undefined)
      throw invalidField('q', 'Give q without name, search and externalId.');
    const after = placeOf(filter.cursor, matching(/^[ -~\u00a0-\uffff]+$/)) ?? '';
    const values: [number] = [league.leagueId];
    const parameters = new Parameters(values);
    if ((q ?? group) !== undefined) this.projections.checkBuilt(league, NAMES);
    const isByName = (name ?? search ?? externalId) === undefined && this.projections.isBuilt(league, NAMES);
    const found = isByName ? byName(filter, after, parameters) : byLookup(filter, after, parameters);
    const rows = await findPlayers(this.database, found, values, reader);
    const exact =
      name === undefined ? [] : rows.filter((row) => distinctName(row.name) === distinctName(name));
    const { items, next } = pageOf(exact.length > 0 ? exact : rows, limit, ({ place }) => place);
    // The index gives those who share a word in no order that a person would know.
    if (q) items.sort((a, b) => (plainName(a.name) < plainName(b.name) ? -1 : 1));
    return { items: items.map(playerBody), next };
  }
}
