import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ViewRow } from '../ledger/entities.js';
import { latest, type Projection } from '../ledger/projection.js';
import type { Change } from '../replay/journal.js';
import { distinctName, lookupName, plainName, wordsOf } from '../rules/names.js';
import type { Player } from '../rules/state.js';

/** Players by name, by word and by group. It is apart from `players`, so that a game's end touches none of its indexes. */
@Entity('names')
export class NameRow extends ViewRow {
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
