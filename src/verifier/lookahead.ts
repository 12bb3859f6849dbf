import { isObject } from '../domain/fields.js';
import { GameVoided } from '../domain/games/voids.js';
import type { LedgerEvent } from '../domain/rulebook.js';
import { ScheduleAdvanced } from '../domain/schedules/schedules.js';
import { ScoreVoided } from '../domain/scores/voids.js';
import { LATEST, SnapshotTaken } from '../domain/snapshots/snapshots.js';
import { ScoreVoidCheck } from './score-void-check.js';
import { TextCheck } from './text-check.js';

export const LOOKED_FOR = [
  GameVoided.type,
  ScoreVoided.type,
  SnapshotTaken.type,
  ScheduleAdvanced.type,
  'LeagueCreated',
  'LeagueConfigured',
] as const;

/**
 * What a replay must know before it starts, so that it can forget finished games and past boards: its memory
 * then grows with players and open games, and not with events.
 */
export class Lookahead {
  readonly texts = new TextCheck();
  readonly scoreVoids = new ScoreVoidCheck();
  readonly voidedGames = new Set<string>();
  /** From label to the position that the snapshot shows. */
  readonly snapshots = new Map<string, number>();

  private readonly scheduledMs = new Map<string, number>();
  private zone = { position: 0, name: 'UTC' };

  /** The time zone that the league was given last. */
  get timeZone(): string {
    return this.zone.name;
  }

  /** The position that `snapshot:LABEL` means, and its instant if a schedule took it. */
  snapshot(wanted: string): { position: number; scheduledMs?: number } | undefined {
    const meansLatest = wanted === LATEST && !this.snapshots.has(LATEST);
    const label = meansLatest
      ? ([...this.snapshots].sort((a, b) => a[1] - b[1]).at(-1)?.[0] ?? wanted)
      : wanted;
    const position = this.snapshots.get(label);
    return position === undefined ? undefined : { position, scheduledMs: this.scheduledMs.get(label) };
  }

  /** The event has not been checked, and may be of any shape. */
  see(event: LedgerEvent): void {
    if (!isObject(event.data)) return;
    const [voided, snapshot] = [GameVoided.dataOf(event), SnapshotTaken.dataOf(event)];
    if (
      (event.type === 'LeagueCreated' || event.type === 'LeagueConfigured') &&
      event.position > this.zone.position
    ) {
      const { timeZone } = event.data as { timeZone?: unknown };
      this.zone = { position: event.position, name: typeof timeZone === 'string' ? timeZone : 'UTC' };
    }
    const scorer = ScoreVoided.dataOf(event)?.playerId;
    if (scorer !== undefined) this.scoreVoids.expect(scorer);
    const advanced = ScheduleAdvanced.dataOf(event);
    if (typeof advanced?.scheduledFor === 'string')
      this.scheduledMs.set(advanced.snapshot, Date.parse(advanced.scheduledFor));
    if (voided) this.voidedGames.add(voided.gameId);
    if (snapshot && Number.isInteger(snapshot.position))
      this.snapshots.set(snapshot.label, snapshot.position);
  }
}
