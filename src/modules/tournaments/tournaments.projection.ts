import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Pairing, Tournament } from '../../domain/tournaments/records.js';
import { ProjectionRow } from '../../event-store/entities.js';
import { latest, type Projection } from '../../event-store/projection.js';

@Entity('tournaments')
export class TournamentRow extends ProjectionRow {
  @PrimaryColumn('text') label!: string;
  /** From when the director has to look at it. */
  @Column('timestamptz', { nullable: true }) due?: string;
  @Column('json') state!: Tournament;
}

@Entity('pairings')
export class PairingRow extends ProjectionRow {
  @PrimaryColumn('text') id!: string;
  @Column('json') state!: Pairing;
}

const ALWAYS = new Date(0).toISOString();

export const TOURNAMENT_ROWS: Projection<TournamentRow> = {
  entity: TournamentRow,
  version: 2,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('tournaments', changes).map(({ record: state, ...positions }) => ({
      label: state.label,
      due: state.status === 'running' ? ALWAYS : state.status === 'open' ? state.startsAt : undefined,
      state,
      ...positions,
    })),
  sources: { tournaments: { idField: 'label', recordsOf: (rows) => rows.map(({ state }) => state) } },
};

export const PAIRING_ROWS: Projection<PairingRow> = {
  entity: PairingRow,
  version: 2,
  onConflict: 'replace',
  rows: ({ changes }) =>
    latest('pairings', changes).map(({ record: state, ...positions }) => ({
      id: state.id,
      state,
      ...positions,
    })),
  sources: { pairings: { idField: 'id', recordsOf: (rows) => rows.map(({ state }) => state) } },
};
