/** A view that no release has: each player's run of wins, which rests on their own last row. */
import { Module } from '@nestjs/common';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { ProjectionRow } from '../../src/event-store/entities.js';
import { Owns } from '../../src/event-store/ownership.js';
import { MODULES } from '../../src/app.module.js';

@Entity('streaks')
export class StreakRow extends ProjectionRow {
  @PrimaryColumn('uuid', { name: 'player_id' }) playerId!: string;
  @Column('integer') wins!: number;
  @Column('timestamptz', { name: 'last_played' }) lastPlayed!: string;
}

export const STREAKS_TABLE = `CREATE TABLE streaks (league_id integer, generation integer, position bigint NOT NULL,
  since bigint, player_id uuid, wins integer NOT NULL, last_played timestamptz(3) NOT NULL,
  PRIMARY KEY (league_id, generation, player_id))`;

const resultsIn = ({ events }) =>
  events.flatMap(({ type, data, position, at }) =>
    type === 'GamePlayed' ? data.results.map((result) => ({ ...result, position, at })) : [],
  );

export const STREAKS = {
  entity: StreakRow,
  version: 1,
  onConflict: 'replace',
  reads: (stretch) => resultsIn(stretch).map(({ playerId }) => ({ playerId })),
  rows(stretch, earlier) {
    const rows = new Map<string, object>(earlier.map((row) => [row.playerId, { ...row, since: undefined }]));
    for (const { playerId, result, position, at } of resultsIn(stretch)) {
      const { wins, since } = rows.get(playerId) ?? { wins: 0, since: position };
      rows.set(playerId, {
        playerId,
        position,
        since,
        wins: result === 'win' ? wins + 1 : 0,
        lastPlayed: at,
      });
    }
    return [...rows.values()];
  },
} as const;

@Module({})
@Owns({ projections: [STREAKS] })
class StreaksModule {}

export const WITH_STREAKS = [...MODULES, StreaksModule];
