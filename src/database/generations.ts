/** Each view of a league has a generation of its own, so that one can be built anew while the others stay. */
export type ProjectionStates = Record<string, { generation: number; version: number }>;

/** The part of the store that a statement works on. */
export interface Scope {
  leagueId: number;
  /** Of every view that `views` does not name. A rebuild that moves it names them all. */
  generation: number;
  views?: ProjectionStates | null;
}

export function generationOf({ generation, views }: Scope, view: string): number {
  return views?.[view]?.generation ?? generation;
}

/** The same in SQL, for a row of `heads`. */
export function generationSql(view: string): string {
  return `coalesce((heads.views -> '${view}' ->> 'generation')::integer, heads.generation)`;
}

/** A league's rows of a view. The head is read inside the statement, so that no rebuild can delete them first. */
export function inUse(view: string, leagueId = '$1'): string {
  const generation = `(SELECT ${generationSql(view)} FROM heads WHERE league_id = ${leagueId})`;
  return `league_id = ${leagueId} AND generation = ${generation}`;
}

/** Joins each league's head to its rows of a view. */
export function ofItsHead(view: string): string {
  return `${view}.league_id = heads.league_id AND ${view}.generation = ${generationSql(view)}`;
}
