import type { Caller } from '../../http/caller.js';

export type Reader = Pick<Caller, 'role' | 'playerId' | 'externalIds'> | undefined;

/** A name, note or label as it is stored. */
export interface KeptText {
  text: string;
  private?: boolean | null;
  playerIds: string[];
}

export function mayInspect(reader: Reader): boolean {
  return reader?.role === 'admin' || reader?.role === 'organiser' || reader?.role === 'auditor';
}

/** Whether they may name players by their external ids, and see those ids. */
export function mayUseExternalIds(reader: Reader): boolean {
  return mayInspect(reader) || reader?.externalIds === true;
}

/** Every text on its way to a reader passes through here. */
export function textFor(reader: Reader, kept: KeptText | null | undefined): string | undefined {
  if (!kept) return undefined;
  const mayRead = !kept.private || mayInspect(reader) || kept.playerIds.includes(reader?.playerId ?? '');
  return mayRead ? kept.text : undefined;
}

/** Selects the `KeptText` whose digest, in hex, is the SQL expression `digest`. `$1` is the league. */
export function keptTextSql(digest: string): string {
  return `(SELECT json_build_object('text', text, 'private', private, 'playerIds', player_ids) FROM texts
    WHERE league_id = $1 AND digest = decode(${digest}, 'hex'))`;
}
