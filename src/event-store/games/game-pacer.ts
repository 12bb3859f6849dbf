import { setImmediate as letOthersRun, setTimeout as sleep } from 'node:timers/promises';
import { Logger, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Actor } from '../../domain/event.js';
import { GameFailure, LimitPassed, type Rules } from '../../domain/games/game-definition.js';
import type { GameSet } from '../../domain/games/game-set.js';
import { LIMITS } from '../../domain/limits.js';
import { RateLimited, Refusal } from '../../domain/refusal.js';
import type { Command } from '../../domain/rulebook.js';
import type { Game } from '../../domain/state.js';
import { aroundEachCall, isTimed, withinSize, withinTime } from '../../verifier/module-limits.js';
import { TimeShares } from './time-shares.js';

/** Long work is broken off after a slice. An answer gets longer, since breaking it off undoes its batch. */
const SLICE_MS = { usual: 2, answer: 25 };
/** A task that takes longer is charged to its league. */
const SLOW_MS = 5;
const REMEMBERED = {
  maxSize: 2 ** 22,
  sizeCalculation: (_: unknown, key: string) => key.length,
  ttl: 30_000,
};

/** The work cannot be done yet. It has changed nothing: let go of every lock, `wait`, and try again. */
export class NotReady extends Error {
  override readonly name = 'NotReady';

  constructor(readonly wait: () => Promise<void>) {
    super("A game's rules are resting, or catching up.");
  }
}

type AskedGame = Pick<Game, 'kind' | 'rules'> & Partial<Game>;

/** What games' code is being called for. An overrun is remembered under this, so it holds all that the answer rests on. */
type Purpose =
  | { is: 'command'; command: Command; actor: Actor }
  | { is: 'read' | 'answer'; about?: unknown }
  | { is: 'catching up' };

interface Task {
  league: string;
  purpose: Purpose;
  game?: AskedGame;
  startMs: number;
  /** Set by its first call of a game's own code. */
  kind?: string;
  asks: number;
  /** The time of its overruns, which are charged at once. */
  overrunMs: number;
}

function momentOf(game?: AskedGame): string {
  const forfeits = game?.seats?.filter(({ forfeited }) => forfeited).length;
  return [game?.id, game?.status, game?.lastMove?.number, forfeits].join(' ');
}

/** The seat that gives a command, in its present turn. */
function moverOf({ purpose, game }: Task): string | undefined {
  if (purpose.is !== 'command' || purpose.actor === 'system' || !('gameId' in purpose.command))
    return undefined;
  return [game?.id, game?.turn, (purpose.command as { playerId?: string }).playerId].join(' ');
}

/**
 * Keeps the accidents of a game's own code to its league. Every call has a limit of time, an overrun is remembered so
 * that repeating it costs nothing, slow code rests, and a long game is played through in slices.
 */
export class GamePacer implements OnModuleDestroy {
  /** The service's games, whose every call goes through here. */
  readonly games: GameSet;
  private readonly shares = new TimeShares();
  private readonly overruns = new LRUCache<string, LimitPassed>(REMEMBERED);
  private readonly wasters = new LRUCache<string, true>(REMEMBERED);
  private isStopping = false;
  private task?: Task;
  private unbrokenMs = 0;

  constructor(games: GameSet) {
    this.games = games.mapOwn((rules) => ({
      ...aroundEachCall(rules, (hook, call) =>
        this.call(rules, hook, () =>
          this.task?.purpose.is === 'command' ? withinSize(rules, hook, call()) : call(),
        ),
      ),
      mayPause: (goOn) => this.mayPause(rules, goOn),
    }));
  }

  onModuleDestroy(): void {
    this.isStopping = true;
  }

  /** Tries until `attempt` no longer throws `NotReady`. */
  async patiently<T>(attempt: () => T | Promise<T>, beforeWaiting?: () => unknown): Promise<T> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof NotReady)) throw error;
        beforeWaiting?.();
        await error.wait();
      }
    }
  }

  /** Says on whose account `work` calls games' code. It may throw `NotReady`. */
  during<T>(league: string, purpose: Purpose, game: AskedGame | undefined, work: () => T): T {
    if (this.games.own.length === 0) return work();
    if (purpose.is !== 'catching up') this.shares.notePlaying(league);
    const task: Task = (this.task = {
      league,
      purpose,
      game,
      startMs: performance.now(),
      asks: 0,
      overrunMs: 0,
    });
    try {
      return work();
    } catch (error) {
      const mover = moverOf(task);
      if (mover !== undefined && !(error instanceof NotReady) && performance.now() - task.startMs > SLOW_MS)
        this.wasters.set(mover, true);
      throw error;
    } finally {
      this.task = undefined;
      const spentMs = performance.now() - task.startMs - task.overrunMs;
      if (task.kind !== undefined && purpose.is !== 'catching up' && spentMs > SLOW_MS)
        this.shares.charge(league, task.kind, spentMs, false);
    }
  }

  /** `during`, for a reader: it waits for the game's rules if it must, and a run of such reads lets others in. */
  read<T>(league: string, about: unknown, game: AskedGame | undefined, work: () => T): Promise<T> {
    return this.patiently(async () => {
      if (this.unbrokenMs > SLOW_MS) {
        this.unbrokenMs = 0;
        await letOthersRun();
      }
      const startMs = performance.now();
      const answer = this.during(league, { is: 'read', about }, game, work);
      this.unbrokenMs += performance.now() - startMs;
      return answer;
    });
  }

  /** One question about a game, such as whether a move is legal and what follows it. All its calls share one limit. */
  ask<T>(game: AskedGame, work: () => T): T {
    const rules = this.games.isBuiltIn(game.kind) ? undefined : this.games.find(game);
    if (!rules || !this.task) return work();
    this.task.game = game;
    return this.call(rules, `question ${this.task.asks++}`, work);
  }

  /** Takes steps, between which others run, until one gives `false`. They keep their own limits. */
  async inSlices(league: string, step: () => boolean): Promise<void> {
    for (let startMs = performance.now(); step();) {
      if (performance.now() - startMs < SLICE_MS.usual) continue;
      await this.pause(this.shares.pauseAfterSlice(league, performance.now() - startMs));
      startMs = performance.now();
    }
  }

  private call<T>(rules: Rules, what: string, work: () => T): T {
    if (isTimed()) return work();
    const { task } = this;
    const key = (): string =>
      `${rules.kind} ${what} ${task ? `${task.league} ${momentOf(task.game)} ${JSON.stringify(task.purpose)}` : ''}`;
    const known = this.overruns.size > 0 && this.overruns.get(key(), { updateAgeOnGet: task !== undefined });
    if (known) throw known;
    if (task) this.admit(task, rules.kind);
    const startMs = performance.now();
    try {
      return withinTime(rules, LIMITS.moveMs, work);
    } catch (error) {
      if (error instanceof GameFailure) error.where = task && { league: task.league, gameId: task.game?.id };
      if (!(error instanceof LimitPassed)) throw error;
      new Logger('Game').warn({ msg: error.message, kind: rules.kind, rules: rules.rules, ...error.where });
      this.overruns.set(key(), error);
      if (task) {
        const spentMs = performance.now() - startMs;
        task.overrunMs += spentMs;
        this.shares.charge(task.league, rules.kind, spentMs, true);
      }
      throw error;
    }
  }

  /**
   * A task that is broken off begins anew. So it waits for merely slow code only before its first call, and not at all
   * as an answer or as the service's own command, which may be one step of many. An overrun is never repeated.
   */
  private admit(task: Task, kind: string): void {
    const { league, purpose } = task;
    const isFresh =
      task.kind === undefined &&
      (purpose.is === 'command' ? purpose.actor !== 'system' : purpose.is === 'read');
    const { allMs, afterOverrunMs } = this.shares.restOf(league, kind);
    const waitMs = isFresh ? allMs : afterOverrunMs;
    task.kind = kind;
    if (waitMs <= 0) return;
    // A turn gets back the time that its move waits, so whoever caused a long rest must not wait.
    if (waitMs > 2 * LIMITS.moveMs && this.wasters.has(moverOf(task) ?? '')) {
      const advice = "Your refused moves took much of the game's time. Wait, and send another move.";
      throw new RateLimited(advice, Math.ceil(waitMs / 1000));
    }
    throw new NotReady(() => this.pause(waitMs));
  }

  private mayPause(rules: Rules, goOn: () => unknown): void {
    if (!this.task) return;
    const { league, purpose, game, startMs } = this.task;
    const spentMs = performance.now() - startMs;
    if (spentMs < (purpose.is === 'answer' ? SLICE_MS.answer : SLICE_MS.usual)) return;
    const slice = (): unknown =>
      this.during(league, { is: 'catching up' }, game, () => this.call(rules, 'slice', goOn));
    throw new NotReady(async () => {
      await this.pause(this.shares.pauseAfterSlice(league, spentMs));
      if (purpose.is === 'catching up') return;
      await this.patiently(slice).catch((error: unknown) => {
        // The next attempt begins where the rules failed, and deals with that.
        if (this.isStopping || !(error instanceof GameFailure || error instanceof Refusal)) throw error;
      });
    });
  }

  /** In short naps, so that a stop does not wait for it. */
  private async pause(ms: number): Promise<void> {
    for (const endMs = performance.now() + ms; !this.isStopping;) {
      await sleep(Math.max(0, Math.min(endMs - performance.now(), LIMITS.moveMs)));
      if (performance.now() >= endMs) return;
    }
    throw new Refusal('unavailable', 'The service is stopping. Try again shortly.');
  }
}
