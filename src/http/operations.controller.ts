import { Controller, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Database } from '../database/database.js';
import { Metrics } from './metrics.js';
import { Route } from './route.js';
import { one } from './schemas.js';

/** Touches no row, but a read-only database refuses it as it would a write. */
const PROBE = 'SELECT FROM admin_keys WHERE false FOR KEY SHARE';

@ApiTags('Operations')
@Controller()
export class OperationsController {
  /** Shared by all who ask meanwhile: this route has no rate limit, and must not be able to fill the pool. */
  private probe?: Promise<unknown>;

  constructor(
    private readonly database: Database,
    private readonly metrics: Metrics,
  ) {}

  @Route('GET', '/health', {
    summary: 'Whether the database answers, and takes writes',
    need: 'nothing',
    answer: { json: one('Health') },
  })
  async health(): Promise<{ status: 'ok' }> {
    await (this.probe ??= this.database.forWrites.query(PROBE).finally(() => (this.probe = undefined)));
    return { status: 'ok' };
  }

  @Route('GET', '/metrics', {
    summary: "This instance's metrics, for Prometheus",
    need: 'admin',
    answer: { examples: { 'text/plain': 'playledger_commands_total{command="PlaceBid"} 12\n' } },
  })
  readMetrics(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    reply.type(this.metrics.registry.contentType);
    return this.metrics.registry.metrics();
  }
}
