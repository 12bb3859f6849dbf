import { setImmediate as letOthersRun } from 'node:timers/promises';
import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import type { Context } from '../../../domain/command.js';
import { decide } from '../../../domain/commands.js';
import { GameSet } from '../../../domain/games/game-set.js';
import { POINTS_BOARD, rankBoard } from '../../../domain/players/standing.js';
import { ratedRows } from '../../../domain/ratings/ladder.js';
import type { Command } from '../../../domain/rulebook.js';
import type { TrackedState } from '../../../domain/tracked-state.js';
import { CheckpointSigner } from '../../../event-store/checkpoint-signer.js';
import { type Head, readHead } from '../../../event-store/heads.js';
import { Projections } from '../../../event-store/projection.js';
import { JsonResponse } from '../../../event-store/submission.js';
import { LeagueCache } from '../../../event-store/write/league-cache.js';
import { loadNeeds } from '../../../event-store/write/needs.js';
import { chunksOf } from '../../../formats/chunks.js';
import type { OpenLeague } from '../../../http/caller.js';
import { queryOf } from '../../../http/query.js';
import { ZERO_HASH } from '../../../proofs/node/hashes.js';
import { BoardViews, Ladders } from '../../leaderboard/index.js';
import { boardChange } from '../board-change.js';
import { type Chosen, ChosenGames } from '../chosen-games.js';
import type { GameChoice } from '../dto/void-request.dto.js';
import type { BoardChange, RefusedGame } from '../dto/voids.dto.js';
import { ratedKindsOf, voidEach } from '../void-each.js';

export class PreviewVoids extends queryOf<
  JsonResponse,
  { league: OpenLeague; choice: GameChoice; partial?: boolean; signal: AbortSignal }
>() {}

interface Rehearsed {
  context: { league: string; actor: 'admin' };
  command: Extract<Command, { type: 'VoidGame' }>;
}

/** Applies a command to a state that nobody keeps. */
function rehearse(state: TrackedState, command: Command, context: Context): void {
  try {
    for (const event of decide(state, command, context))
      state.apply(event, { position: state.position + 1, atMs: context.nowMs, actor: context.actor });
    state.takeChanges();
  } catch (error) {
    state.undo(0);
    throw error;
  }
}

/** The dry run: the void's own rule, on a copy of the records. It takes no lock, and never reaches the `Ledger`. */
@QueryHandler(PreviewVoids)
export class PreviewVoidsHandler implements IQueryHandler<PreviewVoids> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly games: ChosenGames,
    private readonly gameSet: GameSet,
    private readonly views: BoardViews,
    private readonly ladders: Ladders,
    private readonly checkpoints: CheckpointSigner,
  ) {}

  async execute({ league: found, choice, partial, signal }: PreviewVoids): Promise<JsonResponse> {
    const chosen = await this.games.read(found, choice, signal);
    const voids = chosen.gameIds.map((gameId): Rehearsed => ({
      context: { league: found.slug, actor: 'admin' },
      command: { type: 'VoidGame', gameId, noteDigest: ZERO_HASH, partial },
    }));
    const { head, state } = await this.copyFor(found, chosen, voids);
    const context = this.contextAt(head);
    const refused: RefusedGame[] = [];
    for (const chunk of chunksOf(voids)) {
      refused.push(...voidEach(chunk, ({ command }) => rehearse(state, command, context)));
      await letOthersRun();
    }
    const stay = new Set(refused.map(({ gameId }) => gameId));
    const gameIds = chosen.gameIds.filter((id) => !stay.has(id));
    const league = { ...found, ...head };
    const boards = await this.boardsOf(league, state, gameIds, signal);
    const receipt = await this.checkpoints.signed(league, league);
    return new JsonResponse(JSON.stringify({ gameIds, refused, boards, receipt }));
  }

  /** All that the voids can ask for, as of one head. */
  private copyFor(
    { leagueId }: OpenLeague,
    chosen: Chosen,
    voids: Rehearsed[],
  ): Promise<{ head: Head; state: TrackedState }> {
    return this.database.transaction(
      async (sql) => {
        const head = await readHead(sql, leagueId);
        const cache = new LeagueCache(this.database, this.projections, head);
        for (const chunk of chunksOf(voids)) {
          const gameIds = chunk.map(({ command }) => command.gameId);
          await this.games.supply(sql, cache, chosen, gameIds);
          await loadNeeds(sql, cache, chunk);
        }
        cache.state.position = head.position;
        return { head, state: cache.state };
      },
      { snapshot: true },
    );
  }

  /** A void may cancel a tournament's open game, whose seed a dry run does not need. */
  private contextAt({ at }: Head): Context {
    return {
      actor: 'admin',
      nowMs: Date.parse(at),
      games: this.gameSet,
      seedOf: () => ZERO_HASH,
      chance() {
        throw new Error('A void draws nothing.');
      },
    };
  }

  private async boardsOf(
    league: OpenLeague,
    state: TrackedState,
    gameIds: string[],
    signal: AbortSignal,
  ): Promise<BoardChange[]> {
    const rows = await (await this.views.find(league, {})).rows(signal);
    const after = rows.map((row) => {
      const { points, reached } = state.players.records.get(row.id) ?? row;
      return { ...row, points, reached };
    });
    const boards = boardChange(POINTS_BOARD, rows, rankBoard(after));
    for (const board of ratedKindsOf(state, gameIds)) {
      const before = await (await this.views.find(league, { board })).rows(signal);
      const ladder = await this.ladders.anew(league, board, signal, gameIds);
      boards.push(...boardChange(board, before, ratedRows(ladder, rows)));
    }
    return boards;
  }
}
