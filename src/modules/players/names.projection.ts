import { Column, Entity, PrimaryColumn } from 'typeorm';
import { distinctName, lookupName, plainName, wordsOf } from '../../domain/players/names.js';
import type { Player } from '../../domain/state.js';
import type { Change } from '../../domain/tracked-state.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { latest, type Projection } from '../../event-store/projection.js';

/** Players by name, by word and by group. It is apart from `players`, so that a game's end touches none of its indexes. */
@Entity('names')
export class NameRow extends ProjectionRow {
  @PrimaryColumn('uuid') id!: string;
  /** These three only while the player is on the board. */
  @Column('text', { nullable: true }) sort!: string | null;
  @Column('text', { array: true, nullable: true }) words!: string[] | null;
  @Column('text', { name: 'group_lookup', nullable: true }) groupLookup!: string | null;
}

function isNews({ kind, before, after }: Change): boolean {
  const [was, is] = [before, after] as (Player | undefined)[];
  return (
    kind === 'players' &&
    (was?.nameDigest !== is?.nameDigest || was?.groupDigest !== is?.groupDigest || was?.status !== is?.status)
  );
}

export const NAMES: Projection<NameRow> = {
  entity: NameRow,
  version: 1,
  onConflict: 'replace',
  erase: (sql, leagueId, playerId) =>
    sql.query(
      'UPDATE names SET sort = NULL, words = NULL, group_lookup = NULL WHERE league_id = $1 AND id = $2',
      [leagueId, playerId],
    ),
  rows: ({ changes }) =>
    latest('players', changes.filter(isNews)).map(({ record: { id, name, group, status }, ...positions }) => {
      if (status !== 'active') return { id, sort: null, words: null, groupLookup: null, ...positions };
      const [plain, distinct] = [plainName(name), distinctName(name)];
      const sort = plain === distinct ? plain : `${plain}  ${distinct}`;
      return {
        id,
        sort,
        words: wordsOf(name),
        groupLookup: group === undefined ? null : lookupName(group),
        ...positions,
      };
    }),
};
