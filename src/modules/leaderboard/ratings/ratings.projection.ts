import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { RatingEntry } from '../../../domain/ratings/rated-games.js';
import { GenerationRow } from '../../../event-store/entities.js';
import type { Projection } from '../../../event-store/projection.js';
import { ratingEntries } from '../../../verifier/rating-entries.js';

/** Ratings themselves are not stored: a void would change every later one. These rows only ever grow. */
@Entity('rating_entries')
export class RatingRow extends GenerationRow {
  @PrimaryColumn('text') kind!: string;
  @PrimaryColumn('bigint') position!: number;
  @Column('bigint', { nullable: true }) since?: number;
  @Column('json') entry!: RatingEntry;
}

export const RATING_ENTRIES: Projection<RatingRow> = {
  entity: RatingRow,
  version: 1,
  onConflict: 'fail',
  rows: ({ changes }) => ratingEntries(changes).map((placed) => ({ ...placed, since: placed.position })),
};
