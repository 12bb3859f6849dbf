import { type CanActivate, type ExecutionContext, Injectable, type Type } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { FastifyRequest } from 'fastify';
import { BatchLoader } from '../../database/batch-loader.js';
import { Database } from '../../database/database.js';
import { inIndexOrder } from '../../database/index-order.js';
import { unnested } from '../../database/sql.js';
import { isObject, type JsonObject } from '../../domain/fields.js';
import { nobodysId } from '../../domain/state.js';
import { Directory } from '../../event-store/directory.js';
import { readHead } from '../../event-store/heads.js';
import { Arrivals } from '../../event-store/write/arrivals.js';
import { slugOf } from '../../http/caller.js';
import { externalIdIn, playerFieldsOf } from '../../http/fields.js';
import { mayUseExternalIds } from '../auth/index.js';
import { type ExternalIdRow, externalIdsForbidden } from './external-ids.js';

/** A field of a request that holds players' ids. */
interface Place {
  part: 'params' | 'query' | 'body';
  field: string;
  /** Where the field is a DTO itself: those of its fields that hold the ids. */
  inner?: string[];
}

const HOLDERS = `SELECT wanted AS "externalId", held.player_id AS "playerId" FROM ${unnested('$2::text[]')} AS wanted, LATERAL ${inIndexOrder(
  'SELECT player_id FROM external_ids WHERE league_id = $1 AND external_id BETWEEN wanted AND wanted',
  'external_id',
  1,
)} held`;

type Replace = (id: string) => string;

function placesOf(context: ExecutionContext): Place[] {
  const [controller, { name }] = [context.getClass(), context.getHandler()];
  const parameters = (Reflect.getMetadata(ROUTE_ARGS_METADATA, controller, name) ?? {}) as Record<
    string,
    { index: number; data?: unknown }
  >;
  const types = Reflect.getMetadata('design:paramtypes', controller.prototype as object, name) as Type[];
  return Object.entries(parameters).flatMap(([key, { index, data }]): Place[] => {
    const dto = types[index] ?? Object;
    const fieldsIn = (part: Place['part']): Place[] =>
      playerFieldsOf(dto).map((field) => {
        const type = Reflect.getMetadata('design:type', dto.prototype as object, field) as object | undefined;
        return { part, field, inner: playerFieldsOf(type ?? {}) };
      });
    if (key.startsWith(`${RouteParamtypes.BODY}:`)) return fieldsIn('body');
    if (key.startsWith(`${RouteParamtypes.QUERY}:`)) return fieldsIn('query');
    return data === 'player' ? [{ part: 'params', field: 'id' }] : [];
  });
}

function inList(list: unknown, replace: Replace): unknown {
  return Array.isArray(list) ? list.map((id: unknown) => (typeof id === 'string' ? replace(id) : id)) : list;
}

/** A copy of the field's value with each id replaced. The value has not been checked yet. */
function replacedIn(request: FastifyRequest, { part, field, inner = [] }: Place, replace: Replace): unknown {
  const fields = request[part];
  const value = isObject(fields) ? fields[field] : undefined;
  if (typeof value === 'string')
    return part === 'query' ? value.split(',').map(replace).join() : replace(value);
  if (isObject(value)) {
    const replaced = (ids: unknown): unknown =>
      typeof ids === 'string' ? replace(ids) : inList(ids, replace);
    return Object.fromEntries(
      Object.entries(value).map(([name, held]) => [name, inner.includes(name) ? replaced(held) : held]),
    );
  }
  if (!Array.isArray(value)) return value;
  const items = value.map((item: unknown) =>
    isObject(item) ? { ...item, playerIds: inList(item.playerIds, replace) } : inList(item, replace),
  );
  return inList(items, replace);
}

/**
 * Puts the player's id in place of each `ext:` id, wherever a route takes `@IdParam('player')` or a field that is marked
 * `NamesPlayers`. So no handler, event or message ever has an external id. One that names nobody becomes an id that
 * nobody has: the route answers as it does for any such id, and a repeat still gets its first answer.
 */
@Injectable()
export class ExternalIdsGuard implements CanActivate {
  private readonly places = new Map<unknown, Place[]>();
  /** By league. Requests that come while a look-up runs share the next one. */
  private readonly lookUps = new BatchLoader((leagueId, wanted: string[][]) =>
    this.database.query<Pick<ExternalIdRow, 'externalId' | 'playerId'>>(
      HOLDERS,
      [Number(leagueId), wanted.flat()],
      { prepared: true },
    ),
  );

  constructor(
    private readonly database: Database,
    private readonly directory: Directory,
    private readonly arrivals: Arrivals,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    let places = this.places.get(context.getHandler());
    if (!places) this.places.set(context.getHandler(), (places = placesOf(context)));
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const wanted = new Set<string>();
    const note: Replace = (id) => {
      const externalId = externalIdIn(id);
      if (externalId !== undefined) wanted.add(externalId);
      return id;
    };
    for (const place of places) replacedIn(request, place, note);
    if (wanted.size === 0) return true;
    if (!mayUseExternalIds(request.caller)) throw externalIdsForbidden();
    return this.resolve(request, places, [...wanted]).then(() => true);
  }

  private async resolve(request: FastifyRequest, places: Place[], wanted: string[]): Promise<void> {
    const playerIds = new Map(wanted.map((externalId, nth) => [externalId, nobodysId(nth)]));
    for (const { externalId, playerId } of await this.find(request, wanted))
      playerIds.set(externalId, playerId);
    request.about = [...playerIds.values()];
    request.sentBody = request.body;
    for (const place of places) {
      const value = replacedIn(request, place, (id) => playerIds.get(externalIdIn(id) ?? '') ?? id);
      if (value !== undefined)
        request[place.part] = { ...(request[place.part] as JsonObject), [place.field]: value };
    }
  }

  /** A move that came in time must not lose its turn while its player is looked up. */
  private find(
    request: FastifyRequest,
    wanted: string[],
  ): Promise<Pick<ExternalIdRow, 'externalId' | 'playerId'>[]> {
    const { league, arrivedMs = 0 } = request;
    const find = (leagueId: number): ReturnType<typeof this.find> =>
      this.lookUps.ask(String(leagueId), wanted);
    if (league) return find(league.leagueId);
    const slug = slugOf(request) ?? '';
    // The directory may remember a league that a restore has replaced, which only its head says.
    const findIfCurrent: typeof find = (leagueId) =>
      readHead(this.database, leagueId).then(() => find(leagueId));
    return this.directory.withLeague(slug, findIfCurrent).finally(this.arrivals.note(slug, arrivedMs));
  }
}
