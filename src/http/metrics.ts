import { Injectable } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { GameSet } from '../domain/games/game-set.js';
import { COMMANDS } from '../domain/rulebook.js';
import { BatchCommitted, type Committed, GamePlayed } from '../event-store/committed.js';
import { LeagueClocks } from '../event-store/league-clocks.js';
import { Ledger } from '../event-store/ledger.js';

@Injectable()
@EventsHandler(BatchCommitted)
export class Metrics implements IEventHandler<BatchCommitted> {
  readonly registry = new Registry();
  private readonly registers = [this.registry];

  readonly refusals = new Counter({
    name: 'playledger_refusals_total',
    help: 'Requests answered with a problem, by its code.',
    labelNames: ['code'],
    registers: this.registers,
  });

  private readonly commands = new Counter({
    name: 'playledger_commands_total',
    help: 'Commands that wrote events.',
    labelNames: ['command'],
    registers: this.registers,
  });

  private readonly batchSizes = new Histogram({
    name: 'playledger_batch_size',
    help: 'Commands in each commit.',
    buckets: [1, 2, 5, 10, 20, 50, 100, 200, 500],
    registers: this.registers,
  });

  private readonly latency = new Histogram({
    name: 'playledger_request_duration_seconds',
    help: 'Time from a request to its answer.',
    labelNames: ['route'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers: this.registers,
  });

  constructor(ledger: Ledger, clocks: LeagueClocks) {
    // Prometheus sees no increase in a series that first appears at 1.
    for (const { type } of COMMANDS) this.commands.inc({ command: type }, 0);
    const sampled = (name: string, help: string, read: () => number): Gauge =>
      new Gauge({
        name,
        help,
        registers: this.registers,
        collect() {
          this.set(read());
        },
      });
    sampled('playledger_queue_depth', 'Commands waiting or being written.', () => ledger.waitingCommands);
    sampled(
      'playledger_leagues_ahead',
      'Leagues whose time is ahead of the clock.',
      () => clocks.leaguesAhead.length,
    );
    sampled('process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss());
    sampled('nodejs_heap_size_used_bytes', 'JavaScript heap in use.', () => process.memoryUsage().heapUsed);
  }

  handle({ commands }: BatchCommitted): void {
    this.batchSizes.observe(commands.length);
    for (const command of commands) this.commands.inc({ command });
  }

  /** The label is the route's pattern, so that nothing a caller typed becomes one. */
  answered({ method, routeOptions: { url } }: FastifyRequest, reply: FastifyReply): void {
    this.latency.observe(
      { route: url === undefined ? 'none' : `${method} ${url}` },
      reply.elapsedTime / 1000,
    );
  }
}

@EventsHandler(GamePlayed)
export class GameCounter implements IEventHandler<Committed<'GamePlayed'>> {
  private readonly games: Counter;

  constructor({ registry }: Metrics, games: GameSet) {
    const help = 'Games that were played to a result.';
    this.games = new Counter({
      name: 'playledger_games_total',
      help,
      labelNames: ['kind'],
      registers: [registry],
    });
    for (const { kind } of games.offered) this.games.inc({ kind }, 0);
  }

  handle({ event }: Committed<'GamePlayed'>): void {
    this.games.inc({ kind: event.data.kind });
  }
}
