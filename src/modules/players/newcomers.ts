// Which of a file's players the league does not have yet.
import { inUse } from '../../database/generations.js';
import { inIndexOrder } from '../../database/index-order.js';
import type { Sql } from '../../database/sql.js';
import { distinctName, lookupName, numberedName } from '../../domain/players/names.js';
import { type LineError, Refusal } from '../../domain/refusal.js';
import { chunksOf } from '../../formats/chunks.js';
import type { FilePlayer, PlayerFile } from '../../formats/player-file/index.js';
import type { FileTable } from '../../formats/shapes.js';
import type { ImportDto } from './dto/import-options.dto.js';
import { holdersOfIds } from './external-ids.js';
import { LAST_CHARACTER } from './name-search.js';

export const MOST_LINES_SHOWN = 100;

export interface Newcomers {
  added: FilePlayer[];
  warnings: LineError[];
}

/** Those of the names that are taken, in their `distinctName`, and whether each holder has an external id. */
async function holdersOfNames(
  sql: Sql,
  leagueId: number,
  names: readonly string[],
): Promise<Map<string, boolean>> {
  const alike = `SELECT id, name FROM players WHERE ${inUse('players')} AND players.lookup BETWEEN wanted.lookup AND wanted.lookup || '  ${LAST_CHARACTER}'`;
  const rows = await sql.query<{ name: string; hasId: boolean }>(
    `SELECT name, EXISTS (SELECT FROM external_ids WHERE league_id = $1 AND player_id = found.id) AS "hasId"
     FROM json_array_elements_text($2::json) AS wanted (lookup), LATERAL ${inIndexOrder(alike, 'players.lookup')} found`,
    [leagueId, JSON.stringify(names.map(lookupName))],
  );
  return new Map(rows.map(({ name, hasId }) => [distinctName(name), hasId]));
}

function alreadyThere(existing: FilePlayer[], table?: FileTable): Refusal {
  const errors = existing
    .slice(0, MOST_LINES_SHOWN)
    .map(({ line, name }) => ({ line, message: `Player ${name} already exists.` }));
  const detail = `The league already has ${existing.length} of these players, so none was imported.`;
  return new Refusal('player-exists', `${detail} Use skipExisting to add only the others.`, errors, {
    table,
  });
}

export async function newcomersIn(
  sql: Sql,
  leagueId: number,
  file: PlayerFile,
  { skipExisting, idColumn = 'none' }: ImportDto,
): Promise<Newcomers> {
  const result: Newcomers = { added: [], warnings: [] };
  const [existing, clashes]: [FilePlayer[], LineError[]] = [[], []];
  const warn = (line: number, message: string): void => {
    if (result.warnings.length < MOST_LINES_SHOWN) result.warnings.push({ line, message });
  };
  let inFile: Set<string> | undefined;
  const freeName = async (name: string): Promise<string> => {
    inFile ??= new Set(file.players.map((player) => distinctName(player.name)));
    for (let number = 2; ; number++) {
      const free = numberedName(name, number);
      if (
        inFile.has(distinctName(free)) ||
        (await holdersOfNames(sql, leagueId, [free])).has(distinctName(free))
      )
        continue;
      inFile.add(distinctName(free));
      return free;
    }
  };

  for (const chunk of chunksOf(file.players)) {
    const names = await holdersOfNames(
      sql,
      leagueId,
      chunk.map(({ name }) => name),
    );
    const ids = await holdersOfIds(
      sql,
      leagueId,
      chunk.flatMap(({ externalId }) => externalId ?? []),
    );
    for (const player of chunk) {
      const { line, name, externalId } = player;
      const [holderHasId, isIdTaken] = [names.get(distinctName(name)), ids.has(externalId ?? '')];
      const goesById = idColumn !== 'none' && externalId !== undefined;
      if (goesById && isIdTaken) {
        if (!skipExisting) clashes.push({ line, message: 'A player of the league has this id.' });
      } else if (goesById && holderHasId) {
        warn(line, 'The league has this name with another id, so it got a number after it.');
        result.added.push({ ...player, name: await freeName(name) });
      } else if (holderHasId !== undefined) existing.push(player);
      else if (isIdTaken) {
        warn(line, 'A player of the league has this id, so it was left out.');
        result.added.push({ ...player, externalId: undefined });
      } else result.added.push(player);
    }
  }
  if (clashes.length > 0) {
    const detail = `The league already has ${clashes.length} of these ids, so none was imported. Use skipExisting to add only the others.`;
    throw new Refusal('external-id-exists', detail, clashes.slice(0, MOST_LINES_SHOWN), {
      table: file.table,
    });
  }
  if (existing.length > 0 && !skipExisting) throw alreadyThere(existing, file.table);
  return result;
}
