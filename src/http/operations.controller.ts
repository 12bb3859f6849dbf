import { Controller, Get, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Database } from '../database/database.js';
import { choice, Shown } from './answer-fields.js';
import { Metrics } from './metrics.js';
import { Operation } from './route.js';

/** Touches no row, but a read-only database refuses it as it would a write. */
const PROBE = 'SELECT FROM admin_keys WHERE false FOR KEY SHARE';

class Health {
  @Shown(choice(['ok'])) status!: 'ok';
}

@ApiTags('Operations')
@Controller()
export class OperationsController {
  /** Shared by all who ask meanwhile: this route has no rate limit, and must not be able to fill the pool. */
  private probe?: Promise<unknown>;

  constructor(
    private readonly database: Database,
    private readonly metrics: Metrics,
  ) {}

  @Get('health')
  @Operation('nothing', 'Whether the database answers, and takes writes', { answer: Health })
  async health(): Promise<Health> {
    await (this.probe ??= this.database.forWrites.query(PROBE).finally(() => (this.probe = undefined)));
    return { status: 'ok' };
  }

  @Get('metrics')
  @Operation('admin', "This instance's metrics, for Prometheus. The metrics key reads them too", {
    examples: { 'text/plain': 'playledger_commands_total{command="PlaceBid"} 12\n' },
  })
  readMetrics(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    reply.type(this.metrics.registry.contentType);
    return this.metrics.registry.metrics();
  }
}
