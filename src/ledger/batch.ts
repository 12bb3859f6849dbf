import type { Database } from '../database/database.js';
import type { Sql } from '../database/sql.js';
import type { RowOf } from '../database/table.js';
import { eventHash } from '../formats/chain.js';
import { isWord } from '../formats/dictionaries.js';
import type { Change } from '../replay/journal.js';
import { subjectsOfText } from '../replay/text-check.js';
import type { Command, Context } from '../rules/commands.js';
import { decide } from '../rules/decide.js';
import {
  type Actor,
  digestOf,
  EVENT_VERSION,
  type LedgerEvent,
  type NewEvent,
  type Receipt,
} from '../rules/events.js';
import { type Game, isOverdue } from '../rules/state.js';
import { EventRow, IdempotencyRow, KeyHashRow, SeedRow, TextRow } from './entities.js';
import type { Head } from './heads.js';
import type { LeagueCache } from './league-cache.js';
import type { LeagueClocks } from './league-clocks.js';
import { eventRow } from './log.js';
import { gamesTouched, loadNeeds } from './needs.js';
import type { Projections } from './projection.js';
import type { Clock, Dealer } from './providers.js';
import { Statement } from './statement.js';
import type { Idempotency, Order, Origin, Outcome } from './submission.js';

const MOST_UNSUMMED_CHANGES = 20_000;
/** A command is dated when it came. After a longer wait, that would shorten the turn that it begins. */
const LONGEST_BACKDATING_MS = 1_000;

export interface Machinery {
  database: Database;
  projections: Projections;
  clock: Clock;
  leagueClocks: LeagueClocks;
  dealer: Dealer;
}

class Unwritten {
  readonly events: RowOf<EventRow>[] = [];
  readonly texts: RowOf<TextRow>[] = [];
  readonly keyHashes: RowOf<KeyHashRow>[] = [];
  readonly answers: RowOf<IdempotencyRow>[] = [];
  readonly seeds = new Map<string, RowOf<SeedRow>>();
  readonly endedGames: string[] = [];
}

/** Commands decided against one head, and written in one statement that holds only if that head still stands. */
export class Batch {
  /** Moves with every command that is applied. */
  head: Head;
  readonly applied: Command['type'][] = [];
  private storedHash: string;
  private unwritten = new Unwritten();
  private unsummed: Change[] = [];
  private readonly clockMs: number;
  private readonly leadMs: number;
  /** The date of the command being applied. It never goes back, whatever this instance's clock says. */
  private nowMs: number;
  private at: string;

  constructor(
    private readonly machinery: Machinery,
    readonly sql: Sql,
    readonly cache: LeagueCache,
    head: Head,
  ) {
    this.head = head;
    this.storedHash = head.hash;
    this.leadMs = machinery.leagueClocks.leadMs(head);
    this.clockMs = machinery.clock.nowMs();
    this.at = head.at;
    this.nowMs = Date.parse(head.at);
  }

  get receipt(): Receipt {
    return { position: this.head.position, hash: this.head.hash };
  }

  get outcome(): Outcome {
    const { state, seeds } = this.cache;
    return { state, seeds, receipt: this.receipt, leadMs: this.leadMs, unwritten: state.changes };
  }

  load(orders: readonly Order[], actors: readonly Actor[]): Promise<void> {
    return loadNeeds(this.sql, this.cache, orders, actors);
  }

  /** Throws if the command is refused. `commandEnd` is for a command that is applied a part at a time. */
  apply({ actor, arrivedMs = this.clockMs }: Origin, order: Order, commandEnd?: number): void {
    const cameMs = Math.min(arrivedMs, this.clockMs);
    this.advanceTo((this.clockMs - cameMs > LONGEST_BACKDATING_MS ? this.clockMs : cameMs) + this.leadMs);
    this.meetDeadlines(order.command, cameMs + this.leadMs);
    if (order.command.type !== 'ExpireGame') this.append(actor, order, commandEnd);
  }

  /** Loads, applies and writes one order. Only for a job that holds the head's lock. */
  async commit(origin: Origin, order: Order, commandEnd?: number): Promise<void> {
    await this.load([order], [origin.actor]);
    this.apply(origin, order, commandEnd);
    await this.writeLocked({ isLast: false });
    this.cache.trim();
  }

  async writeLocked({ isLast = true } = {}): Promise<void> {
    if (!(await this.write([], isLast))) throw new Error('The head moved while it was locked.');
  }

  remember({ key, request }: Idempotency, answer: string): void {
    this.unwritten.answers.push({ key, request, answer, storedAt: new Date(this.clockMs).toISOString() });
  }

  /** Whether the guard held: the head is the expected one, and none of the idempotency keys is stored. */
  async write(idempotencyKeys: readonly string[], isLast = true): Promise<boolean> {
    const { events, texts, keyHashes, answers, seeds, endedGames } = this.unwritten;
    const statement = new Statement(this.machinery.database, this.head)
      .insert(EventRow, events)
      .insert(TextRow, texts)
      .insert(KeyHashRow, keyHashes)
      .insert(IdempotencyRow, answers)
      .insert(SeedRow, [...seeds.values()])
      .deleteSeeds(endedGames);
    this.project(statement, isLast);
    if (!(await statement.run(this.sql, this.guard(statement, idempotencyKeys)))) return false;

    for (const gameId of endedGames) this.cache.state.games.records.delete(gameId);
    this.storedHash = this.head.hash;
    this.unwritten = new Unwritten();
    return true;
  }

  /**
   * Until a transaction ends, each update of a row must step over all its earlier ones. So in a long job the
   * views that add up, whose rows change again and again, are written only now and then.
   */
  private project(statement: Statement, isLast: boolean): void {
    const { all } = this.machinery.projections;
    const changes = this.cache.state.takeChanges();
    this.unsummed = this.unsummed.concat(changes);
    const toSum = isLast || this.unsummed.length >= MOST_UNSUMMED_CHANGES ? this.unsummed.splice(0) : [];
    for (const view of all) statement.project(view, view.onConflict === 'add' ? toSum : changes);
  }

  private guard({ parameters, isEmpty }: Statement, idempotencyKeys: readonly string[]): string {
    let holds = `league_id = $1 AND generation = $2 AND hash = decode(${parameters.add(this.storedHash)}, 'hex')`;
    if (idempotencyKeys.length > 0) {
      holds += ` AND NOT EXISTS (
        SELECT FROM unnest(${parameters.add(`{${idempotencyKeys.join()}}`)}::text[]) AS given, LATERAL (
          SELECT FROM idempotency_records WHERE league_id = $1 AND key = decode(given, 'hex') LIMIT 1) stored)`;
    }
    if (isEmpty) return `SELECT 1 FROM heads WHERE ${holds}`;
    const { position, hash, at } = this.head;
    return `UPDATE heads SET position = ${parameters.add(position)}, hash = decode(${parameters.add(hash)}, 'hex'),
      at = ${parameters.add(at)} WHERE ${holds} RETURNING league_id`;
  }

  private advanceTo(dateMs: number): void {
    if (dateMs <= this.nowMs) return;
    this.nowMs = dateMs;
    this.at = new Date(dateMs).toISOString();
  }

  /** Only a deadline that had passed when the command came ends a turn before it. */
  private meetDeadlines(command: Command, cameMs: number): void {
    const played = ['MakeMove', 'JoinGame', 'Resign'].includes(command.type) && 'gameId' in command;
    for (const gameId of gamesTouched(this.cache.state, command)) {
      const game = this.cache.state.games.get(gameId);
      if (!game || !isOverdue(game, this.nowMs)) continue;
      if (isOverdue(game, cameMs)) this.append('system', { command: { type: 'ExpireGame', gameId } });
      else if (played && command.gameId === gameId)
        this.append('system', { command: { type: 'ExtendTurn', gameId, waitedMs: this.nowMs - cameMs } });
    }
  }

  private append(actor: Actor, order: Order, commandEnd?: number): void {
    const { state, seeds } = this.cache;
    const { seed, keyHash, texts = [] } = order;
    for (const { digest, text } of texts) state.texts.set(digest, text);
    if (seed) seeds.set(seed.gameId, seed.seed);

    const decided = this.decide(actor, order);
    const end = commandEnd ?? this.head.position + decided.length;
    const textOf = texts.length > 0 ? new Map(texts.map((text) => [text.digest, text])) : undefined;
    if (seed) this.unwritten.seeds.set(seed.gameId, seed);
    if (keyHash) this.unwritten.keyHashes.push(keyHash);
    for (const { type, data } of decided) {
      const event = this.seal({ type, data } as NewEvent, actor, end);
      const text = textOf?.get(digestOf(event) ?? '');
      if (text)
        this.unwritten.texts.push({
          ...text,
          position: event.position,
          playerIds: subjectsOfText(state, event),
        });
      if ('seed' in data) this.dropSeed(data.gameId);
    }
    if (decided.length > 0) this.applied.push(order.command.type);
  }

  private decide(actor: Actor, { command, seed }: Order): NewEvent[] {
    const { state, seeds } = this.cache;
    const kept = state.changes.length;
    const first = this.head.position + 1;
    const events: NewEvent[] = [];
    try {
      for (const event of decide(state, command, this.contextOf(actor))) {
        state.apply(event, first + events.length, first, this.nowMs);
        events.push(event);
      }
      return events;
    } catch (error) {
      state.undo(kept);
      if (seed) seeds.delete(seed.gameId);
      throw error;
    }
  }

  private contextOf(actor: Actor): Context {
    const seedOf = (game: Game): string => {
      const seed = this.cache.seeds.get(game.id);
      if (seed === undefined)
        throw new Error(`The seed of the open game ${game.id} is missing from the store.`);
      return seed;
    };
    const chance: Context['chance'] = (game, outcome) =>
      outcome(this.machinery.dealer.drawsOf(game, seedOf(game)));
    return { actor, nowMs: this.nowMs, chance, seedOf, isWord };
  }

  private seal({ type, data }: NewEvent, actor: Actor, commandEnd: number): LedgerEvent {
    const { slug: league, hash: previous } = this.head;
    const { at } = this;
    const position = this.head.position + 1;
    const event = {
      league,
      position,
      commandEnd,
      at,
      actor,
      type,
      version: EVENT_VERSION,
      data,
    } as LedgerEvent;
    event.hash = eventHash(previous, event);
    this.head = { ...this.head, position, hash: event.hash, at };
    this.unwritten.events.push(eventRow(event));
    return event;
  }

  private dropSeed(gameId: string): void {
    this.cache.seeds.delete(gameId);
    // One part of a statement cannot delete what another inserts.
    this.unwritten.seeds.delete(gameId);
    this.unwritten.endedGames.push(gameId);
  }
}
