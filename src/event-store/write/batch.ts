import { eventHash } from '../chain/hashes.js';
import type { SaltedText } from '../chain/texts.js';
import type { Sql } from '../database/sql.js';
import type { Context } from '../rules/command.js';
import { decide, dueInGames, dueInLeague } from '../rules/commands.js';
import type { Actor, NewEvent, Receipt } from '../rules/event.js';
import {
  downcast,
  gameIdOf,
  isInBulk,
  revealedSeed,
  subjectsOfText,
  textsOf,
  upcast,
} from '../rules/events.js';
import { LIMITS } from '../rules/limits.js';
import type { Command, EventType, LedgerEvent } from '../rules/rulebook.js';
import type { Game } from '../rules/state.js';
import type { BatchSigning } from './batch-signing.js';
import { GuardedWrite } from './guarded-write.js';
import type { Head } from './heads.js';
import type { LeagueCache } from './league-cache.js';
import { eventRow } from './log.js';
import { loadNeeds } from './needs.js';
import type { Stretch } from './projection.js';
import type { LedgerServices } from './services.js';
import type { Applied, Idempotency, Submission } from './submission.js';
import { Unwritten } from './unwritten.js';

/** A command is dated when it came. After a longer wait, that would shorten the turn that it begins. */
const LONGEST_BACKDATING_MS = 1_000;
const MOST_UNSUMMED_CHANGES = 20_000;

/** For a due command that has steps: what takes them, and then gives it, while the league is locked. */
export class DueWork {
  readonly runners = new Map<Command['type'], (batch: Batch) => Promise<void>>();
}

export interface BatchServices extends LedgerServices {
  dueWork: DueWork;
}

/** Commands decided against one head, and written in one statement that holds only if that head still stands. */
export class Batch {
  /** Moves with every command that is applied. */
  readonly head: Head;
  readonly commands: Command['type'][] = [];
  readonly eventTypes = new Set<EventType>();
  /** What the last statement wrote. */
  written: readonly LedgerEvent[] = [];
  private storedHead: Head;
  private unwritten = new Unwritten();
  private unsummed: Stretch = { events: [], changes: [] };
  private readonly reads = new Map<string, Promise<unknown>>();
  private lastRead: Promise<unknown> = Promise.resolve();
  private readonly clockMs: number;
  private readonly leadMs: number;
  /** The date of the command being applied. It never goes back, whatever this instance's clock says. */
  private nowMs: number;
  private at: string;
  private isCatchingUp = false;

  constructor(
    private readonly services: BatchServices,
    readonly sql: Sql,
    readonly cache: LeagueCache,
    readonly signing: BatchSigning,
    readonly start: Head,
  ) {
    this.head = { ...start };
    this.storedHead = start;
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
      leadMs: this.leadMs,
      unwritten: state.changes,
      readStored: this.readStored,
    };
  }

  /** First applies whatever is due in the whole league, since that precedes them all. */
  async load(submissions: readonly Submission[]): Promise<void> {
    await this.cache.load(this.sql, {});
    const nowMs = Math.max(this.clockMs + this.leadMs, this.nowMs);
    for (let command; !this.isCatchingUp && (command = dueInLeague(this.cache.state, nowMs));) {
      this.advanceTo(nowMs);
      const { position } = this.head;
      await this.catchUp(command);
      if (this.head.position === position) throw new Error(`${command.type} was due, and did nothing.`);
    }
    await loadNeeds(this.sql, this.cache, submissions);
  }

  /**
   * Throws if the command is refused, and otherwise gives the players whom its texts are about. `commandEnd` is for
   * a command that is applied a part at a time.
   */
  apply(submission: Submission, commandEnd?: number): string[] {
    const cameMs = Math.min(submission.envelope.arrivedMs ?? Infinity, this.clockMs);
    this.advanceTo((this.clockMs - cameMs > LONGEST_BACKDATING_MS ? this.clockMs : cameMs) + this.leadMs);
    for (const due of dueInGames(this.cache.state, submission.command, cameMs + this.leadMs, this.nowMs)) {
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

  async writeLocked({ isLast = true } = {}): Promise<void> {
    if (!(await this.write([], isLast))) throw new Error('The head moved while it was locked.');
  }

  remember({ key, request }: Idempotency, answer: string): void {
    this.unwritten.answers.push({ key, request, answer, storedAt: new Date(this.clockMs).toISOString() });
  }

  /** Whether the guard held: the head is the expected one, and none of the idempotency keys is stored. */
  async write(idempotencyKeys: readonly string[], isLast = true): Promise<boolean> {
    const { database, projections } = this.services;
    const write = this.unwritten.addTo(new GuardedWrite(database, this.head));
    const stretch = { events: this.unwritten.upcast, changes: this.cache.state.takeChanges() };
    const toSum = this.toSum(stretch, isLast);
    for (const view of projections.builtIn(this.head)) {
      await write.project(this.sql, view, view.onConflict === 'add' ? toSum : stretch);
    }
    const move = { from: this.storedHead, to: this.head, viewsVersion: projections.version, idempotencyKeys };
    if (!(await write.runIfHeadStands(this.sql, move))) return false;

    for (const gameId of this.unwritten.endedGames) this.cache.state.games.records.delete(gameId);
    this.storedHead = { ...this.head };
    this.written = stretch.events;
    this.unwritten = new Unwritten();
    return true;
  }

  /**
   * Until a transaction ends, each update of a row must step over all its earlier ones. So in a long job the
   * views that add up, whose rows change again and again, are written only now and then.
   */
  private toSum(stretch: Stretch, isLast: boolean): Stretch {
    const { events, changes } = this.unsummed;
    const all =
      events.length === 0
        ? stretch
        : { events: events.concat(stretch.events), changes: changes.concat(stretch.changes) };
    const none = { events: [], changes: [] };
    const isDue = isLast || all.changes.length >= MOST_UNSUMMED_CHANGES;
    this.unsummed = isDue ? none : all;
    return isDue ? all : none;
  }

  /** One at a time, so that a batch never takes more than one connection. */
  private readonly readStored = <T>(
    key: string,
    read: (sql: Sql, leagueId: number) => Promise<T>,
  ): Promise<T> => {
    if (!this.reads.has(key))
      this.reads.set(key, (this.lastRead = this.lastRead.then(() => read(this.sql, this.head.leagueId))));
    return this.reads.get(key) as Promise<T>;
  };

  private async catchUp(due: Command): Promise<void> {
    const runner = this.services.dueWork.runners.get(due.type);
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
    return { envelope: { league: this.head.slug, actor: 'system' }, command };
  }

  private advanceTo(dateMs: number): void {
    if (dateMs <= this.nowMs) return;
    this.nowMs = dateMs;
    this.at = new Date(dateMs).toISOString();
  }

  private append(submission: Submission, commandEnd?: number): void {
    const { envelope, command, keyHash, seeds = [], texts = [] } = submission;
    const decided = this.decide(submission);
    const end = commandEnd ?? this.head.position + decided.length;
    const byDigest = texts.length > 0 ? new Map(texts.map((text) => [text.digest, text])) : undefined;
    for (const seed of seeds) {
      // A command may bring a seed for a game that it turns out not to open.
      if (this.cache.state.games.get(seed.gameId)) this.unwritten.seeds.set(seed.gameId, seed);
      else this.cache.seeds.delete(seed.gameId);
    }
    if (keyHash) this.unwritten.keyHashes.push(keyHash);
    for (const event of decided) {
      const position = this.seal(event, envelope.actor, end);
      if (byDigest) this.keepTexts(event, position, byDigest);
      const ended = revealedSeed(event) && gameIdOf(event);
      if (ended && this.cache.seeds.delete(ended)) this.unwritten.endGame(ended);
    }
    if (decided.length > 0) this.commands.push(command.type);
  }

  private keepTexts(event: NewEvent, position: number, byDigest: ReadonlyMap<string, SaltedText>): void {
    for (const { digest } of textsOf(event)) {
      const text = byDigest.get(digest);
      if (text)
        this.unwritten.texts.push({ ...text, position, playerIds: subjectsOfText(this.cache.state, event) });
    }
  }

  private decide({ envelope: { actor }, command, seeds = [] }: Submission): NewEvent[] {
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
    const { games, dealer } = this.services;
    const seedOf = (game: Game): string => {
      const seed = this.cache.seeds.get(game.id);
      if (seed === undefined)
        throw new Error(`The seed of the open game ${game.id} is missing from the store.`);
      return seed;
    };
    const chance: Context['chance'] = (game, fields) => fields(dealer.drawsOf(game, seedOf(game)));
    return { actor, nowMs: this.nowMs, games, chance, seedOf };
  }

  /** Numbers and hashes an event, and gives its position. */
  private seal(decided: NewEvent, actor: Actor, commandEnd: number): number {
    const { slug: league, hash: previous } = this.head;
    const { at } = this;
    const { type } = decided;
    const { version, data } = downcast(decided);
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
