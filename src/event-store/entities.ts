import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { ProjectionStates } from '../database/generations.js';

export abstract class LeagueRow {
  @PrimaryColumn('integer', { name: 'league_id' }) leagueId!: number;
}

/** A restore fills a new league id and then points the slug at it, so that it deletes no event. */
@Entity('slugs')
export class SlugRow {
  @PrimaryColumn('text') slug!: string;
  @Column('integer', { name: 'league_id' }) leagueId!: number;
}

/** The one point of agreement between instances. Whatever changes a league changes its head. */
@Entity('heads')
export class HeadRow extends LeagueRow {
  @Column('text') slug!: string;
  @Column('bigint') position!: number;
  @Column('bytea') hash!: string;
  @Column('timestamptz') at!: string;
  /** That of the latest rebuild. The guard of every write compares it, so none misses a change of `views`. */
  @Column('integer') generation!: number;
  /** The highest generation that any rebuild has claimed. */
  @Column('integer', { name: 'last_generation' }) lastGeneration!: number;
  @Column('jsonb') views!: ProjectionStates;
  @Column('boolean') retired!: boolean;
}

@Entity('events')
export class EventRow extends LeagueRow {
  @PrimaryColumn('bigint') position!: number;
  @Column('bigint', { name: 'command_end' }) commandEnd!: number;
  @Column('timestamptz') at!: string;
  @Column('text') actor!: string;
  @Column('text') type!: string;
  @Column('smallint') version!: number;
  /** Less its `gameId`, which has a column. */
  @Column('json') data!: object;
  @Column('bytea') hash!: string;
  @Column('uuid', { name: 'game_id', nullable: true }) gameId?: string;
  @Column('uuid', { name: 'player_ids', array: true, nullable: true }) playerIds?: string[];
}

@Entity('texts')
export class TextRow extends LeagueRow {
  @PrimaryColumn('bytea') digest!: string;
  @Column('bytea') salt!: string;
  @Column('text') text!: string;
  @Column('bigint') position!: number;
  @Column('boolean', { nullable: true }) private?: boolean;
  /** Erasing any of them deletes the text. */
  @Column('uuid', { name: 'player_ids', array: true }) playerIds!: string[];
}

/** The seed of an open game. */
@Entity('seeds')
export class SeedRow extends LeagueRow {
  @PrimaryColumn('uuid', { name: 'game_id' }) gameId!: string;
  @Column('bytea') seed!: string;
}

/** The secret half of a league's Ed25519 key. */
@Entity('signing_keys')
export class SigningKeyRow extends LeagueRow {
  @Column('bytea') secret!: string;
}

@Entity('tree_nodes')
export class TreeNodeRow extends LeagueRow {
  @PrimaryColumn('smallint') level!: number;
  @PrimaryColumn('bigint') index!: number;
  @Column('bytea') hash!: string;
}

@Entity('idempotency_records')
export class IdempotencyRow extends LeagueRow {
  @PrimaryColumn('bytea') key!: string;
  @Column('bytea') request!: string;
  @Column('text') answer!: string;
  @Column('timestamptz', { name: 'stored_at' }) storedAt!: string;
}

/** The one row that every serving instance touches again and again. */
@Entity('uptime')
export class UptimeRow {
  @PrimaryColumn('boolean') sole!: true;
  /** By the database's clock, so that instances whose clocks differ see no gap between their beats. */
  @Column('timestamptz', { name: 'seen_at' }) seenAt!: string;
  /** Raised whenever `outages` changes. */
  @Column('integer') revision!: number;
}

@Entity('outages')
export class OutageRow {
  @PrimaryColumn('integer') id!: number;
  /** Only if it is one league's own, and came with its backup. */
  @Column('integer', { name: 'league_id', nullable: true }) leagueId?: number | null;
  @Column('timestamptz', { name: 'began_at' }) beganAt!: string;
  @Column('timestamptz', { name: 'ended_at' }) endedAt!: string;
}

/** An erasure or a league's deletion whose bytes may still be in the embedded store's files. */
@Entity('pending_scrubs')
export class PendingScrubRow {
  @PrimaryColumn('bigint') id!: number;
}

/** One for each league that was ever deleted, so that other instances notice by counting. */
@Entity('deletions')
export class DeletionRow {
  @PrimaryColumn('bigint') id!: number;
  /** Only while rows of the league remain. */
  @Column('integer', { name: 'league_id', nullable: true }) leagueId?: number | null;
}

export abstract class GenerationRow extends LeagueRow {
  @PrimaryColumn('integer') generation!: number;
}

/** The two positions let an audit compare views with the log while writes go on. */
export abstract class ProjectionRow extends GenerationRow {
  /** The event that last changed the row. */
  @Column('bigint') position!: number;
  /** The event that made the row. A write that only changes it leaves this out. */
  @Column({ type: 'bigint', nullable: true, update: false }) since?: number;
}
