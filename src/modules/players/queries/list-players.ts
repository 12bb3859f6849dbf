import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { inUse } from '../../../database/generations.js';
import { Parameters, type Sql } from '../../../database/sql.js';
import { matching } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { distinctName, lookupName, plainName, wordsOf } from '../../../domain/players/names.js';
import { invalidField } from '../../../domain/refusal.js';
import { Projections } from '../../../event-store/projection.js';
import type { OpenLeague } from '../../../http/caller.js';
import { ExternalId, Name, NamePrefix } from '../../../http/fields.js';
import { type Page, pageOf, PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import { mayUseExternalIds, type Reader } from '../../auth/index.js';
import { countAboveSql } from '../../leagues/index.js';
import type { Player } from '../dto/player.dto.js';
import { externalIdsForbidden, externalIdsOf } from '../external-ids.js';
import { LAST_CHARACTER, nameSearchSql } from '../name-search.js';
import { NAMES } from '../names.projection.js';
import { playerBody, type RankedPlayer, SHOWN_FIELDS } from '../player-body.js';

export class PlayerFilterDto extends PagingDto {
  @Name({ description: 'The whole name, in any letter case.', optional: true })
  name?: string;

  @NamePrefix({ description: 'How the name begins, in any letter case.', optional: true })
  search?: string;

  @NamePrefix({
    description:
      'Words that each begin some word of the name, whatever the case, accents or apostrophes. Or a whole external id, for callers who may use those.',
    optional: true,
  })
  q?: string;

  @Name({ description: 'The whole name of a group, in any letter case.', optional: true })
  group?: string;

  @ExternalId({ description: 'For callers who may use external ids.', optional: true })
  externalId?: string;
}

const MOST_WORDS = 8;
/** A place from which a search by name starts at its beginning. */
const BEFORE_ALL = ' ';

export type FoundPlayer = RankedPlayer & { lookup: string; place: string };

export const playersWhere = (selection: string): string =>
  `SELECT ${SHOWN_FIELDS}, lookup, lookup AS place FROM players WHERE ${inUse('players')} AND status <> 'removed' AND ${selection}`;

/** Players who share a total share one count. */
export async function findPlayers(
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
  if (name !== undefined)
    conditions.push(
      `lookup BETWEEN ${add(lookupName(name))} AND ${add(`${lookupName(name)}  ${LAST_CHARACTER}`)}`,
    );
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
    `${conditions.join(' AND ')} ${externalId === undefined ? `ORDER BY lookup LIMIT ${add((name === undefined ? limit : LIMITS.pageRows) + 1)}` : 'OFFSET 0'}`,
  );
}

export class ListPlayers extends queryOf<
  Page<Player>,
  { league: OpenLeague; filter: PlayerFilterDto; reader: Reader }
>() {}

@QueryHandler(ListPlayers)
export class ListPlayersHandler implements IQueryHandler<ListPlayers> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
  ) {}

  async execute({ league, filter, reader }: ListPlayers): Promise<Page<Player>> {
    const { name, search, q, group, externalId, limit } = filter;
    if (externalId !== undefined && !mayUseExternalIds(reader)) throw externalIdsForbidden();
    if ((name ?? search ?? externalId) !== undefined && q !== undefined)
      throw invalidField('q', 'Give q without name, search and externalId.');
    const after = placeOf(filter.cursor, matching(/^[ -~\u00a0-\uffff]+$/)) ?? '';
    const values: [number] = [league.leagueId];
    const parameters = new Parameters(values);
    if ((q ?? group) !== undefined) this.projections.checkBuilt(league, NAMES);
    const isByName = (name ?? search ?? externalId) === undefined && this.projections.isBuilt(league, NAMES);
    const holder = await this.holderOfId(league, filter, reader);
    // The holder may be found by name too, and must not use up the row that shows a next page.
    const wanted = { q, group, limit: holder ? limit + 1 : limit };
    const found = isByName ? byName(wanted, after, parameters) : byLookup(filter, after, parameters);
    const rows = (await findPlayers(this.database, found, values, reader)).filter(
      ({ id }) => id !== holder?.id,
    );
    if (holder && after === '') rows.unshift({ ...holder, place: BEFORE_ALL });
    const exact =
      name === undefined ? [] : rows.filter((row) => distinctName(row.name) === distinctName(name));
    const { items, next } = pageOf(exact.length > 0 ? exact : rows, limit, ({ place }) => place);
    // The index gives those who share a word in no order that a person would know.
    if (q) items.sort((a, b) => (plainName(a.name) < plainName(b.name) ? -1 : 1));
    return { items: items.map((player) => playerBody(player, league.settings)), next };
  }

  /** The player whose whole external id was typed into a search. */
  private async holderOfId(
    { leagueId }: OpenLeague,
    { q, group }: PlayerFilterDto,
    reader: Reader,
  ): Promise<FoundPlayer | undefined> {
    if (!q || !mayUseExternalIds(reader)) return undefined;
    const values: [number] = [leagueId];
    const found = byLookup({ externalId: q.trim(), group, limit: 1 }, '', new Parameters(values));
    return (await findPlayers(this.database, found, values, reader))[0];
  }
}
