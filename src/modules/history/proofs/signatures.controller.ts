import { Controller, Param, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Consistency } from '../client/contract.js';
import { beyondHead, endsBeforeItBegins } from '../formats/at.js';
import { type OpenLeague, TheId, TheLeague } from '../http/caller.js';
import { WholeNumber } from '../http/fields.js';
import { LEAGUE_PATH, Route } from '../http/route.js';
import { one } from '../http/schemas.js';
import { Shares } from '../http/shares.js';
import { Notary } from '../ledger/notary.js';
import type { GameProof } from '../proofs/proof-files.js';
import { ProveEvent, ProveGame } from './prove.js';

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
@Controller()
export class SignaturesController {
  constructor(
    private readonly queries: QueryBus,
    private readonly notary: Notary,
    private readonly shares: Shares,
  ) {}

  @Route('GET', `${LEAGUE_PATH}/checkpoint`, {
    summary: "The head's signed checkpoint",
    need: 'read',
    answer: { examples: { 'text/plain': CHECKPOINT } },
  })
  async getCheckpoint(
    @TheLeague() league: OpenLeague,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const { checkpoint } = await this.shares.during(reply, 'reads', () => this.notary.prove(league));
    reply.type(PLAIN_TEXT);
    return checkpoint;
  }

  @Route('GET', `${LEAGUE_PATH}/consistency`, {
    summary: 'The proof that one tree is the beginning of another',
    need: 'read',
    answer: { json: one('Consistency') },
    sameForAll: true,
  })
  getConsistency(
    @TheLeague() league: OpenLeague,
    @Query() { from, to = league.position }: ConsistencyDto,
  ): Promise<Consistency> {
    if (to > league.position) throw beyondHead(to, league.position, 'to');
    if (from > to) throw endsBeforeItBegins();
    return this.notary.consistency(league, from, to);
  }

  @Route('GET', `${LEAGUE_PATH}/events/:position/proof`, {
    summary: 'One event, proven to be in the signed history',
    need: 'read',
    answer: {
      examples: { 'text/plain': `c2sp.org/tlog-proof@v1\nextra JSON\nindex 11\nHASH\n\n${CHECKPOINT}` },
    },
    refusals: ['not-found'],
  })
  @ApiParam({ name: 'position', type: 'integer', example: 1 })
  async proveEvent(
    @TheLeague() league: OpenLeague,
    @Param('position') typed: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const query = new ProveEvent(league, /^\d{1,15}$/.test(typed) ? Number(typed) : 0);
    const proof = await this.shares.during(reply, 'reads', () => this.queries.execute(query));
    reply.type(PLAIN_TEXT);
    return proof;
  }

  @Route('GET', `${LEAGUE_PATH}/games/:id/proof`, {
    summary: "A game's events, proven to be in the signed history",
    need: 'read',
    answer: { json: one('GameProof') },
    sameForAll: true,
    shareOf: () => 'longReads',
    refusals: ['game-not-found'],
  })
  proveGame(@TheLeague() league: OpenLeague, @TheId('game') id: string): Promise<GameProof> {
    return this.queries.execute(new ProveGame(league, id));
  }
}
