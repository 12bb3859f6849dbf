import type { BoardRow } from '../domain/players/standing.js';
import type { Command, LedgerEvent } from '../domain/rulebook.js';
import { scoresText } from '../domain/scores/runs.js';
import { THE_LEAGUE } from '../domain/state.js';
import { type Change, changesTo } from '../domain/tracked-state.js';
import { endsBeforeItBegins } from '../formats/at.js';
import type { ReportBoard, ReportEntry, ReportFacts } from '../formats/report.js';
import type { Point } from '../formats/shapes.js';
import type { AuditReport } from '../proofs/reports.js';
import { Notices } from './notices.js';
import type { Replay, ReplayWatcher } from './replay.js';
import { ReportBoards } from './report-boards.js';
import { TournamentSteps } from './tournament-steps.js';

/** More than fit in a report. */
const MOST_ENTRIES = 20_000;

/** The last position and the last instant that belong to a board. */
export type Bound = readonly [position: number, atMs: number];

export function isPast([lastPosition, lastMs]: Bound, first: LedgerEvent, atMs: number): boolean {
  return first.commandEnd > lastPosition || atMs > lastMs;
}

interface Entry {
  event: LedgerEvent;
  noteDigest?: string;
  changes: { playerId: string; delta?: number }[];
  what?: string;
  voided?: { kind: string; untaken: number; pairing?: string };
}

/** Gathers a period's report from a replay, so that the service and an archive give the same. */
export class ReportFold implements ReplayWatcher {
  private readonly notices: Notices;
  private readonly entries: Entry[] = [];
  private entryCount = 0;
  private readonly awards: Entry[] = [];
  private awardCount = 0;
  private readonly boards = new ReportBoards();
  private readonly steps = new TournamentSteps();
  /** The points with which each newcomer of the period began. */
  private readonly openings = new Map<string, number>();
  private last: Point = { position: 0, at: null };
  private earlier?: Point & { rows: BoardRow[] };
  private later?: Point & { rows: BoardRow[]; boards: ReportBoard[] };

  constructor(
    private readonly replay: Replay,
    private readonly bounds: { from: Bound; to: Bound },
  ) {
    this.notices = new Notices(replay.state, replay.participants);
    replay.watch(this);
  }

  beforeCommand(first: LedgerEvent, atMs: number): void {
    if (isPast(this.bounds.from, first, atMs)) this.earlier ??= this.boardNow();
    if (isPast(this.bounds.to, first, atMs)) this.later ??= this.boardsNow();
    this.last = { position: first.commandEnd, at: first.at };
  }

  applied(events: readonly LedgerEvent[], changes: readonly Change[], command?: Command): void {
    this.notices.isPaused = !this.earlier || this.later !== undefined;
    this.notices.applied(events, changes, command);
    if (!this.later) this.boards.note(events, changes, !this.notices.isPaused);
    const [event] = events;
    if (this.notices.isPaused || !event) return;
    for (const { id, before, after } of changesTo('players', changes))
      if (after && !before) this.openings.set(id, after.points);
    this.noteSanction(events.at(-1) ?? event);
    this.steps.note(events);
    this.noteAward(event);
    if (command?.type !== 'CorrectPoints' && command?.type !== 'VoidGame') return;
    if (++this.entryCount > MOST_ENTRIES) return;
    const game = command.type === 'VoidGame' ? this.replay.state.games.get(command.gameId) : undefined;
    const deltas = new Map(game?.seats.map(({ playerId }) => [playerId, 0]));
    for (const { type, data } of events) if (type === 'PointsChanged') deltas.set(data.playerId, data.delta);
    const untaken = (game?.untaken ?? []).reduce((sum, { points }) => sum + points, 0);
    // Beside the names of a game with no stake, noughts would read as its score.
    const movesPoints = untaken > 0 || [...deltas.values()].some((delta) => delta !== 0);
    this.entries.push({
      event,
      noteDigest: command.noteDigest,
      changes: [...deltas].map(([playerId, delta]) => ({ playerId, delta: movesPoints ? delta : undefined })),
      voided: game && { kind: game.kind, untaken, pairing: game.pairing },
    });
  }

  private noteAward(event: LedgerEvent): void {
    if (event.type !== 'PointsChanged' || event.data.reason !== 'award' || event.data.delta === 0) return;
    const { playerId, delta, noteDigest } = event.data;
    if (++this.awardCount <= MOST_ENTRIES)
      this.awards.push({ event, noteDigest, what: 'Award', changes: [{ playerId, delta }] });
  }

  /** A voided run or a ban, which moves no points. */
  private noteSanction(event: LedgerEvent): void {
    if (event.type !== 'ScoreVoided' && event.type !== 'PlayerBanned') return;
    const { playerId, noteDigest } = event.data;
    const what = event.type === 'ScoreVoided' ? `Void of a run: ${scoresText(event.data.scores)}` : 'Ban';
    if (++this.entryCount <= MOST_ENTRIES)
      this.entries.push({ event, noteDigest, what, changes: [{ playerId }] });
  }

  /** The report, which is ready once the replay has ended. */
  facts(league: string, audit: AuditReport): ReportFacts {
    const { rows: earlier, ...from } = this.earlier ?? this.boardNow();
    const { rows: later, boards, ...to } = this.later ?? this.boardsNow();
    if (from.position > to.position) throw endsBeforeItBegins();
    const before = new Map(earlier.map((row) => [row.id, row]));
    return {
      league,
      title: this.replay.state.league.get(THE_LEAGUE)?.title,
      boards,
      period: { from, to },
      audit: { ...audit, noticesLeftOut: undefined, ...this.notices.report() },
      standings: later.map((row) => {
        const { points = this.openings.get(row.id) ?? 0, rank, name } = before.get(row.id) ?? {};
        return {
          ...row,
          change: row.points - points,
          formerRank: rank,
          formerName: name === row.name ? undefined : name,
        };
      }),
      ...this.steps.facts(this.replay),
      entryCount: this.entryCount,
      entries: this.entries.map((entry) => this.inWords(entry)),
      awardCount: this.awardCount,
      awards: this.awards.map((entry) => this.inWords(entry)),
    };
  }

  private inWords({ event: { position, at, actor }, noteDigest, changes, voided, what }: Entry): ReportEntry {
    const { participants, state } = this.replay;
    return {
      what,
      position,
      at,
      voided,
      by: participants.by(actor),
      note: noteDigest === undefined ? '' : state.texts.get(noteDigest),
      changes: changes.map(({ playerId, delta }) => ({ name: participants.nameOf(playerId), delta })),
    };
  }

  private boardsNow(): Point & { rows: BoardRow[]; boards: ReportBoard[] } {
    const now = this.boardNow();
    return { ...now, boards: this.boards.at(now, this.replay) };
  }

  private boardNow(): Point & { rows: BoardRow[] } {
    return { ...this.last, rows: this.replay.board() };
  }
}
