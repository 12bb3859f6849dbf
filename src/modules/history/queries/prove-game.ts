import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { playerIdsOf } from '../../../domain/events.js';
import { gameNotFound } from '../../../domain/state.js';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import { eventsOfGames } from '../../../event-store/log.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import type { GameProof } from '../../../proofs/proof-files.js';
import { namesOf } from '../../players/index.js';
import { proven } from './prove-event.js';

export class ProveGame extends queryOf<GameProof, { league: OpenLeague; gameId: string }>() {}

@QueryHandler(ProveGame)
export class ProveGameHandler implements IQueryHandler<ProveGame> {
  constructor(
    private readonly database: Database,
    private readonly checkpoints: CheckpointSigner,
  ) {}

  async execute({ league, gameId }: ProveGame): Promise<GameProof> {
    const [found = []] = await eventsOfGames(this.database, league.leagueId, [
      { id: gameId, upTo: league.position },
    ]);
    if (found.length === 0) throw gameNotFound(gameId);
    const events = found.map((event) => ({ ...event, league: league.slug }));
    const names = await namesOf(this.database, league.leagueId, events.flatMap(playerIdsOf));
    const proof = await proven(this.database, this.checkpoints, league, events);
    return { format: 'playledger-game-proof', version: 1, ...proof, names: Object.fromEntries(names) };
  }
}
