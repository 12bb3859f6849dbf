import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { POINTS_BOARD } from '../../../domain/players/standing.js';
import { Refusal } from '../../../domain/refusal.js';
import { counted } from '../../../domain/wording.js';
import { Ledger } from '../../../event-store/ledger.js';
import { Projections } from '../../../event-store/projection.js';
import { type CommandContext, JsonResponse } from '../../../event-store/submission.js';
import type { Batch } from '../../../event-store/write/batch.js';
import { chunksOf } from '../../../formats/chunks.js';
import type { OpenLeague } from '../../../http/caller.js';
import { saltNote } from '../../../proofs/node/texts.js';
import { BoardViews, RATING_ENTRIES } from '../../leaderboard/index.js';
import { Leagues } from '../../leagues/index.js';
import { boardChange } from '../board-change.js';
import { type Chosen, ChosenGames } from '../chosen-games.js';
import type { GameChoice } from '../dto/void-request.dto.js';
import type { BoardChange, RefusedGame } from '../dto/voids.dto.js';
import { ratedKindsOf, voidEach } from '../void-each.js';

const GAMES_A_WRITE = 250;

/** What is kept for a repeat. The boards hold names, so they are read anew from the two positions. */
interface Done {
  gameIds: string[];
  kinds: string[];
  before: number;
  after: number;
}

export class VoidGames extends Command<JsonResponse> {
  constructor(
    readonly context: CommandContext,
    readonly league: OpenLeague,
    readonly voiding: { choice: GameChoice; note: string; private?: boolean; partial?: boolean },
    readonly signal: AbortSignal,
  ) {
    super();
  }
}

function checkNoneRefused(refused: RefusedGame[]): void {
  const [first] = refused;
  if (!first) return;
  const which = refused.length === 1 ? 'It is' : 'The first is';
  const message = `Nothing was voided, because ${counted(refused.length, 'game')} cannot be. ${which} ${first.gameId}: ${first.detail}`;
  throw new Refusal(first.code, message, undefined, { refused });
}

/** One `VoidGame` for each game, in one transaction. A replay sees only ordinary voids. */
@CommandHandler(VoidGames)
export class VoidGamesHandler implements ICommandHandler<VoidGames> {
  constructor(
    private readonly ledger: Ledger,
    private readonly games: ChosenGames,
    private readonly leagues: Leagues,
    private readonly views: BoardViews,
    private readonly projections: Projections,
  ) {}

  async execute(command: VoidGames): Promise<JsonResponse> {
    const { context, league, voiding, signal } = command;
    // Afterwards it would be too late to refuse.
    this.projections.checkBuilt(league, RATING_ENTRIES);
    const chosen = await this.games.read(league, voiding.choice, signal);
    const run = (batch: Batch): Promise<Done> => this.voidAll(batch, chosen, command);
    const { json, replayed } = await this.ledger.runAlone({ context, lock: 'write', run });
    const { receipt, ...done } = JSON.parse(json) as Done & { receipt: object };
    const boards = await this.boardsOf(await this.leagues.open(league.slug), done, signal);
    return new JsonResponse(
      JSON.stringify({ gameIds: done.gameIds, refused: [], boards, receipt }),
      replayed,
    );
  }

  private async voidAll(batch: Batch, chosen: Chosen, { context, voiding }: VoidGames): Promise<Done> {
    const before = batch.head.position;
    const refused: RefusedGame[] = [];
    const kinds = new Set<string>();
    for (const gameIds of chunksOf(chosen.gameIds, GAMES_A_WRITE)) {
      const voids = gameIds.map((gameId) => {
        // Each game has its own copy of the note, which only its players may read, and only their erasure deletes.
        const note = saltNote(voiding.note, voiding.private);
        const command = {
          type: 'VoidGame',
          gameId,
          noteDigest: note.digest,
          partial: voiding.partial,
        } as const;
        return { context, command, texts: [note] };
      });
      await this.games.supply(batch.sql, batch.cache, chosen, gameIds);
      await batch.load(voids);
      refused.push(...voidEach(voids, (one) => batch.apply(one)));
      if (refused.length > 0) continue;
      for (const kind of ratedKindsOf(batch.cache.state, gameIds)) kinds.add(kind);
      await batch.writeLocked({ isLast: false });
      batch.cache.trim();
      batch.signing.trim();
    }
    checkNoneRefused(refused);
    return { gameIds: chosen.gameIds, kinds: [...kinds].sort(), before, after: batch.head.position };
  }

  private async boardsOf(league: OpenLeague, done: Done, signal: AbortSignal): Promise<BoardChange[]> {
    const boards: BoardChange[] = [];
    for (const board of [POINTS_BOARD, ...done.kinds]) {
      const before = await this.views.find(league, { board, at: done.before });
      const after = await this.views.find(league, { board, at: done.after });
      boards.push(...boardChange(board, await before.rows(signal), await after.rows(signal)));
    }
    return boards;
  }
}
