import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import { beyondHead, endsBeforeItBegins } from '../../../formats/at.js';
import { CurrentLeague, IdParam, type OpenLeague } from '../../../http/caller.js';
import { WholeNumber } from '../../../http/fields.js';
import { Operation } from '../../../http/route.js';
import { Shares } from '../../../http/shares.js';
import type { GameProof } from '../../../proofs/proof-files.js';
import type { Consistency } from '../../../proofs/reports.js';
import { ConsistencyProof, GameProofDto } from '../dto/proof.dto.js';
import { ProveEvent } from '../queries/prove-event.js';
import { ProveGame } from '../queries/prove-game.js';

const PLAIN_TEXT = 'text/plain; charset=utf-8';
const CHECKPOINT =
  'playledger/main/8643c0b30c99b9ef\n12\nROOT\n\n— playledger/main/8643c0b30c99b9ef SIGNATURE\n';

export class ConsistencyDto {
  @WholeNumber(1, Number.MAX_SAFE_INTEGER, {
    description: "The older checkpoint's size.",
    example: 1,
    inQuery: true,
  })
  from!: number;

  @WholeNumber(1, Number.MAX_SAFE_INTEGER, {
    description: "The newer one's; the head's by default.",
    optional: true,
    inQuery: true,
  })
  to?: number;
}

@ApiTags('Proofs')
@Controller('v1/leagues/:slug')
export class SignaturesController {
  constructor(
    private readonly queries: QueryBus,
    private readonly checkpoints: CheckpointSigner,
    private readonly shares: Shares,
  ) {}

  @Get('checkpoint')
  @Operation('read', "The head's signed checkpoint", { examples: { 'text/plain': CHECKPOINT } })
  async getCheckpoint(
    @CurrentLeague() league: OpenLeague,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const { checkpoint } = await this.shares.during(reply, 'reads', () => this.checkpoints.prove(league));
    reply.type(PLAIN_TEXT);
    return checkpoint;
  }

  @Get('consistency')
  @Operation('read', 'The proof that one tree is the beginning of another', {
    answer: ConsistencyProof,
    sameForAll: true,
  })
  getConsistency(
    @CurrentLeague() league: OpenLeague,
    @Query() { from, to = league.position }: ConsistencyDto,
  ): Promise<Consistency> {
    if (to > league.position) throw beyondHead(to, league.position, 'to');
    if (from > to) throw endsBeforeItBegins();
    return this.checkpoints.consistency(league, from, to);
  }

  @Get('events/:position/proof')
  @Operation('read', 'One event, proven to be in the signed history', {
    examples: { 'text/plain': `c2sp.org/tlog-proof@v1\nextra JSON\nindex 11\nHASH\n\n${CHECKPOINT}` },
    refusals: ['not-found'],
  })
  @ApiParam({ name: 'position', type: 'integer', example: 1 })
  async proveEvent(
    @CurrentLeague() league: OpenLeague,
    @Param('position') typed: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const query = new ProveEvent({ league, position: /^\d{1,15}$/.test(typed) ? Number(typed) : 0 });
    const proof = await this.shares.during(reply, 'reads', () => this.queries.execute(query));
    reply.type(PLAIN_TEXT);
    return proof;
  }

  @Get('games/:id/proof')
  @Operation('read', "A game's events, proven to be in the signed history", {
    answer: GameProofDto,
    sameForAll: true,
    shareOf: () => 'longReads',
    refusals: ['game-not-found'],
  })
  proveGame(@CurrentLeague() league: OpenLeague, @IdParam('game') id: string): Promise<GameProof> {
    return this.queries.execute(new ProveGame({ league, gameId: id }));
  }
}
