import type { Receipt } from '../../../domain/event.js';
import { changesLobby } from '../../../domain/games/lobby.js';
import type { EventType, LedgerEvent } from '../../../domain/rulebook.js';
import { BoardChanged, BoardCreated, PeriodEnded } from '../../../domain/scores/boards.js';
import { ScoreRecorded } from '../../../domain/scores/runs.js';
import { ScoreVoided } from '../../../domain/scores/voids.js';
import type { Summary } from '../dto/event.dto.js';

function scoreBoardsOf(event: LedgerEvent): string[] {
  const run = ScoreRecorded.dataOf(event) ?? ScoreVoided.dataOf(event);
  if (run) return run.scores.map(({ board }) => board);
  const named = BoardCreated.dataOf(event) ?? BoardChanged.dataOf(event) ?? PeriodEnded.dataOf(event);
  return named ? [named.board] : [];
}

/** Where each kind of thing last happened in a league, which is enough to sum up what followed any position. */
export class Summaries {
  private readonly lastOfType = new Map<EventType, number>();
  private readonly lastOnBoard = new Map<string, number>();
  private readonly lastInvited = new Map<string, number>();
  private lastInLobby = 0;

  note(events: readonly LedgerEvent[]): void {
    for (const [index, event] of events.entries()) {
      this.lastOfType.set(event.type, Math.max(event.position, this.lastOfType.get(event.type) ?? 0));
      for (const board of scoreBoardsOf(event))
        this.lastOnBoard.set(board, Math.max(event.position, this.lastOnBoard.get(board) ?? 0));
      for (const playerId of (event.type === 'GameOpened' ? event.data.invited : undefined) ?? [])
        this.lastInvited.set(playerId, Math.max(event.position, this.lastInvited.get(playerId) ?? 0));
      if (changesLobby(event, events[index - 1]))
        this.lastInLobby = Math.max(event.position, this.lastInLobby);
    }
  }

  chunkFor(after: number, head: Receipt): Buffer {
    const since = <Key>(last: Map<Key, number>): Key[] =>
      [...last].filter(([, position]) => position > after).map(([key]) => key);
    const [types, boards, invited] = [
      since(this.lastOfType),
      since(this.lastOnBoard),
      since(this.lastInvited),
    ];
    const summary: Summary = { head, types, lobby: this.lastInLobby > after };
    if (boards.length > 0) summary.boards = boards;
    if (invited.length > 0) summary.invited = invited;
    return Buffer.from(`event: summary\nid: ${head.position}\ndata: ${JSON.stringify(summary)}\n\n`);
  }
}
