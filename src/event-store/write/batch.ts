import type { Sql } from '../../database/sql.js';
import { WriteBehind } from '../../database/write-behind.js';
import type { Context } from '../../domain/command.js';
import { decide, dueInGames, dueInLeague } from '../../domain/commands.js';
import type { Actor, NewEvent, Receipt } from '../../domain/event.js';
import {
  currentVersion,
  gameIdOf,
  isInBulk,
  revealedSeed,
  subjectsOfText,
  textsOf,
  upcast,
} from '../../domain/events.js';
import { extensionBy } from '../../domain/games/deadlines.js';
import type { Outage } from '../../domain/games/lost-time.js';
import { LIMITS } from '../../domain/limits.js';
import type { Command, EventType, LedgerEvent } from '../../domain/rulebook.js';
import type { Calendar } from '../../domain/scores/periods.js';
import { type Game, isOverdue, THE_LEAGUE } from '../../domain/state.js';
import { currentPeriod } from '../../formats/score-periods.js';
import { eventHash } from '../../proofs/node/hashes.js';
import type { SaltedText } from '../../proofs/node/texts.js';
import type { Head } from '../heads.js';
import { eventRow } from '../log.js';
import { type EventBatch, type Latest, latest, type RowCopy } from '../projection.js';
import type { Applied, Idempotency, Submission } from '../submission.js';
import type { BatchSigning } from './batch-signing.js';
import { GuardedWrite } from './guarded-write.js';
import type { LeagueCache } from './league-cache.js';
import { loadNeeds } from './needs.js';
import { PendingWrites } from './pending-writes.js';
import type { LedgerServices } from './services.js';
import { StoredReads } from './stored-reads.js';

/** A command is dated when it came. After a longer wait, that would shorten the turn that it begins. */
const LONGEST_BACKDATING_MS = 1_000;
const MOST_UNSUMMED_CHANGES = 20_000;

/** For a due command that has steps: what takes them, and then gives it, while the league is locked. */
export class DueSteps extends Map<Command['type'], (batch: Batch) => Promise<void>> {}

export interface BatchServices extends LedgerServices {
  dueSteps: DueSteps;
}

function checkStood(stood: boolean): void {
  if (!stood) throw new Error('The head moved while it was locked.');
}

/** Commands decided against one head, and written in one statement that holds only if that head still stands. */
export class Batch {
  /** Moves with every command that is applied. */
  readonly head: Head;
  readonly commands: Command['type'][] = [];
  readonly eventTypes = new Set<EventType>();
  /** What the last statement wrote. */
  written: readonly LedgerEvent[] = [];
  writtenGames: readonly Latest<'games'>[] = [];
  private storedHead: Head;
  private unwritten = new PendingWrites();
  private unsummed: EventBatch = { events: [], changes: [] };
  private readonly stored: StoredReads;
  private readonly clockMs: number;
  private readonly leadMs: number;
  /** The date of the command being applied. It never goes back, whatever this instance's clock says. */
  private nowMs: number;
  private at: string;
  private isCatchingUp = false;
  private outages: Outage[] = [];
  /** As of the last load: in its zone, and at the latest date of its commands. So they all find their periods loaded, and none over. */
  private calendar?: Calendar;

  constructor(
    private readonly services: BatchServices,
    readonly sql: Sql,
    readonly cache: LeagueCache,
    readonly signing: BatchSigning,
    readonly start: Head,
  ) {
    this.head = { ...start };
    this.storedHead = start;
    cache.keptGames = { folds: services.folds, committed: start.position };
    this.stored = new StoredReads(sql, start.leagueId);
    this.leadMs = services.leagueClocks.leadMs(start);
    this.clockMs = services.clock.nowMs();
    this.at = start.at;
    this.nowMs = Date.parse(start.at);
  }

  get receipt(): Receipt {
    return { position: this.head.position, hash: this.head.hash };
  }

  get applied(): Applied {
    const { state, seeds } = this.cache;
    return {
      state,
      seeds,
      receipt: this.receipt,
      at: this.head.at,
      signing: this.signing,
      leagueId: this.head.leagueId,
      slug: this.head.slug,
      leadMs: this.leadMs,
      unwritten: state.changes,
      stored: this.stored,
      copies: this.cache,
    };
  }

  /** No command of this batch is dated later. */
  private get latestDateMs(): number {
    return Math.max(this.clockMs + this.leadMs, this.nowMs);
  }

  /** After the commit. If that was slow, the turns that it began have lost all the time until they are extended. */
  get lateTurns(): Submission[] {
    const { clock } = this.services;
    if (clock.nowMs() - this.clockMs <= clock.longestDelayMs) return [];
    const context = { league: this.head.slug, actor: 'system', arrivedMs: this.clockMs } as const;
    const begun = this.written.filter(({ type }) => type !== 'TurnExtended');
    return [...new Map(begun.map((event) => [gameIdOf(event) ?? '', Date.parse(event.at)]))].flatMap(
      ([gameId, sinceMs]): Submission | [] => {
        const game = this.cache.state.games.records.get(gameId);
        if (game?.countedFromMs !== sinceMs || game.deadlineMs === undefined) return [];
        return {
          context,
          command: { type: 'CatchUp', gameId },
          revise: (_rows, _state, nowMs) =>
            nowMs > sinceMs ? { command: extensionBy(gameId, { sinceMs, lostMs: nowMs - sinceMs }) } : {},
        };
      },
    );
  }

  /** First applies whatever is due in the whole league, since that precedes them all. */
  async load(submissions: readonly Submission[]): Promise<void> {
    await this.cache.load(this.sql, {});
    let nowMs = this.latestDateMs;
    for (let command; !this.isCatchingUp && (command = dueInLeague(this.cache.state, nowMs));) {
      this.advanceTo(nowMs);
      const { position } = this.head;
      await this.catchUp(command);
      if (this.head.position === position) throw new Error(`${command.type} was due, and did nothing.`);
      nowMs = this.nowMs;
    }
    const zone = this.cache.state.league.get(THE_LEAGUE)?.timeZone ?? 'UTC';
    this.calendar = (board) => currentPeriod(board, zone, nowMs);
    await this.cache.sideRows.load(
      this.sql,
      submissions.flatMap(({ reads = [] }) => reads),
    );
    const revised = submissions.map((submission) => {
      try {
        return this.revised(submission);
      } catch {
        return submission; // It is refused at its turn.
      }
    });
    await this.loadOutages(await loadNeeds(this.sql, this.cache, revised, this.calendar), nowMs);
  }

  revised(submission: Submission): Submission {
    const { sideRows, state } = this.cache;
    return submission.revise
      ? Object.assign({}, submission, submission.revise(sideRows, state, this.latestDateMs))
      : submission;
  }

  /**
   * Throws if the command is refused, and otherwise gives the players whom its texts are about. `commandEnd` is for
   * a command that is applied a part at a time.
   */
  apply(submission: Submission, commandEnd?: number): string[] {
    const cameMs = Math.min(submission.context.arrivedMs ?? Infinity, this.clockMs);
    this.advanceTo((this.clockMs - cameMs > LONGEST_BACKDATING_MS ? this.clockMs : cameMs) + this.leadMs);
    const times = { cameMs: cameMs + this.leadMs, nowMs: this.nowMs, outages: this.outages };
    for (const due of dueInGames(this.cache.state, submission.command, times)) {
      this.append(this.ownSubmission(due));
    }
    const earlierTexts = this.unwritten.texts.length;
    this.append(submission, commandEnd);
    return this.unwritten.texts.slice(earlierTexts).flatMap(({ playerIds }) => playerIds);
  }

  /** Loads, applies and writes one command. Only for a job that holds the head's lock. */
  async commit(submission: Submission, commandEnd?: number): Promise<void> {
    await this.load([submission]);
    this.apply(submission, commandEnd);
    await this.writeLocked({ isLast: false });
    this.cache.trim();
    this.signing.trim();
  }

  /** For a job that holds the lock: applies one command, and gives the league right after it. */
  async run(submission: Submission): Promise<Applied> {
    await this.load([submission]);
    this.apply(submission);
    return this.applied;
  }

  /** No later command is dated before this. */
  advanceTo(dateMs: number): void {
    if (dateMs <= this.nowMs) return;
    this.nowMs = dateMs;
    this.at = new Date(dateMs).toISOString();
  }

  async writeLocked({ isLast = true } = {}): Promise<void> {
    checkStood(await this.write([], isLast));
  }

  remember({ key, request }: Idempotency, answer: string): void {
    this.unwritten.answers.push({ key, request, answer, storedAt: new Date(this.clockMs).toISOString() });
  }

  /** Whether the guard held: the head is the expected one, and none of the idempotency keys is stored. */
  async write(idempotencyKeys: readonly string[], isLast = true): Promise<boolean> {
    const { database, projections } = this.services;
    const write = this.unwritten.addTo(new GuardedWrite(database, this.head));
    const batch = { events: this.unwritten.upcast, changes: this.cache.state.takeChanges() };
    const toSum = this.toSum(batch, isLast);
    const copies = new Map<RowCopy, object[]>();
    for (const view of projections.builtIn(this.head)) {
      const rows = await write.project(this.sql, view, view.onConflict === 'add' ? toSum : batch);
      if (view.copy && rows.length > 0) copies.set(this.cache.copyOf(view.copy), rows);
    }
    const move = { from: this.storedHead, to: this.head, idempotencyKeys };
    if (!isLast && this.sql instanceof WriteBehind)
      await this.sql.begin(async (sql) => checkStood(await write.runIfHeadStands(sql, move)));
    else if (!(await write.runIfHeadStands(this.sql, move))) return false;

    for (const [copy, rows] of copies) copy.add(rows);
    for (const gameId of this.unwritten.endedGames) this.cache.state.games.records.delete(gameId);
    this.storedHead = { ...this.head };
    this.written = batch.events;
    this.writtenGames = latest('games', batch.changes);
    this.unwritten = new PendingWrites();
    return true;
  }

  /**
   * Until a transaction ends, each update of a row must step over all its earlier ones. So in a long job the
   * views that add up, whose rows change again and again, are written only now and then.
   */
  private toSum(batch: EventBatch, isLast: boolean): EventBatch {
    const { events, changes } = this.unsummed;
    const all =
      events.length === 0
        ? batch
        : { events: events.concat(batch.events), changes: changes.concat(batch.changes) };
    const none = { events: [], changes: [] };
    const isDue = isLast || all.changes.length >= MOST_UNSUMMED_CHANGES;
    this.unsummed = isDue ? none : all;
    return isDue ? all : none;
  }

  /** No game expires on an instance's own word: it may be the one that was away, or not have heard of an outage yet. */
  private async loadOutages(gameIds: readonly string[], nowMs: number): Promise<void> {
    let earliestMs = Infinity;
    for (const id of gameIds) {
      const game = this.cache.state.games.get(id);
      if (game && isOverdue(game, nowMs)) earliestMs = Math.min(earliestMs, game.countedFromMs ?? 0);
    }
    if (earliestMs < Infinity)
      this.outages = await this.services.outages.read(this.sql, this.head.leagueId, earliestMs, this.leadMs);
  }

  private async catchUp(due: Command): Promise<void> {
    const runner = this.services.dueSteps.get(due.type);
    if (!runner) {
      await loadNeeds(this.sql, this.cache, [this.ownSubmission(due)]);
      this.append(this.ownSubmission(due));
      return;
    }
    // The writer then tries again, with the lock.
    if (this.sql === this.services.database) throw new Error(`${due.type} needs the league's lock.`);
    this.isCatchingUp = true;
    await runner(this);
    this.isCatchingUp = false;
  }

  private ownSubmission(command: Command): Submission {
    return { context: { league: this.head.slug, actor: 'system' }, command };
  }

  private append(submission: Submission, commandEnd?: number): void {
    const { context, command, rows = [], seeds = [], texts = [] } = submission;
    const purpose = { is: 'command', command, actor: context.actor } as const;
    const decided = this.services.pacer.during(this.head.slug, purpose, undefined, () =>
      this.decide(submission),
    );
    const end = commandEnd ?? this.head.position + decided.length;
    const byDigest = texts.length > 0 ? new Map(texts.map((text) => [text.digest, text])) : undefined;
    for (const seed of seeds) {
      // A command may bring a seed for a game that it turns out not to open.
      if (this.cache.state.games.get(seed.gameId)) this.unwritten.seeds.set(seed.gameId, seed);
      else this.cache.seeds.delete(seed.gameId);
    }

    for (const event of decided) {
      const position = this.seal(event, context.actor, end);
      if (byDigest) this.keepTexts(event, position, byDigest);
      const ended = revealedSeed(event) && gameIdOf(event);
      if (ended && this.cache.seeds.delete(ended)) this.unwritten.endGame(ended);
    }
    if (decided.length === 0) return;
    this.commands.push(command.type);
    for (const { entity, row } of rows) {
      this.unwritten.addRow(entity, Object.assign({}, row, { position: this.head.position }));
      this.cache.sideRows.add(entity, row);
    }
  }

  private keepTexts(event: NewEvent, position: number, byDigest: ReadonlyMap<string, SaltedText>): void {
    for (const { digest } of textsOf(event)) {
      const text = byDigest.get(digest);
      if (text)
        this.unwritten.texts.push({ position, playerIds: subjectsOfText(this.cache.state, event), ...text });
    }
  }

  private decide({ context: { actor }, command, seeds = [] }: Submission): NewEvent[] {
    const { state } = this.cache;
    const kept = state.changes.length;
    const first = this.head.position + 1;
    const events: NewEvent[] = [];
    for (const { gameId, seed } of seeds) this.cache.seeds.set(gameId, seed);
    try {
      for (const event of decide(state, command, this.contextOf(actor))) {
        state.apply(event, { position: first + events.length, atMs: this.nowMs, actor }, first);
        if (events.push(event) > LIMITS.eventsInACommand && !isInBulk(event)) {
          throw new Error(`${command.type} has more events than a replay takes.`);
        }
      }
      return events;
    } catch (error) {
      state.undo(kept);
      for (const { gameId } of seeds) this.cache.seeds.delete(gameId);
      throw error;
    }
  }

  private contextOf(actor: Actor): Context {
    const { pacer, seedSource } = this.services;
    const seedOf = (game: Game): string => {
      const seed = this.cache.seeds.get(game.id);
      if (seed === undefined)
        throw new Error(`The seed of the open game ${game.id} is missing from the store.`);
      return seed;
    };
    const chance: Context['chance'] = (game, fields) =>
      pacer.ask(game, () => fields(seedSource.drawsOf(game, seedOf(game))));
    return { actor, nowMs: this.nowMs, games: pacer.games, chance, seedOf, calendar: this.calendar };
  }

  /** Numbers and hashes an event, and gives its position. */
  private seal(decided: NewEvent, actor: Actor, commandEnd: number): number {
    const { slug: league, hash: previous } = this.head;
    const { at } = this;
    const { type, data } = decided;
    const version = currentVersion(decided);
    const position = this.head.position + 1;
    const event = { league, position, commandEnd, at, actor, type, version, data } as LedgerEvent;
    event.hash = eventHash(previous, event);
    this.head.position = position;
    this.head.hash = event.hash;
    this.head.at = at;
    this.signing.add(event, this.unwritten.nodes);
    this.eventTypes.add(event.type);
    this.unwritten.events.push(eventRow(event));
    this.unwritten.upcast.push(upcast(event));
    return position;
  }
}
