import type { Summary } from '../client/contract.js';
import type { Receipt } from '../rules/event.js';
import { changesLobby } from '../rules/play/lobby.js';
import type { EventType, LedgerEvent } from '../rules/rulebook.js';

/** Where each kind of thing last happened in a league, which is enough to sum up what followed any position. */
export class Summaries {
  private readonly lastOfType = new Map<EventType, number>();
  private lastInLobby = 0;

  note(events: readonly LedgerEvent[]): void {
    for (const [index, event] of events.entries()) {
      this.lastOfType.set(event.type, Math.max(event.position, this.lastOfType.get(event.type) ?? 0));
      if (changesLobby(event, events[index - 1]))
        this.lastInLobby = Math.max(event.position, this.lastInLobby);
    }
  }

  chunkFor(after: number, head: Receipt): Buffer {
    const types = [...this.lastOfType].filter(([, position]) => position > after).map(([type]) => type);
    const summary: Summary = { head, types, lobby: this.lastInLobby > after };
    return Buffer.from(`event: summary\nid: ${head.position}\ndata: ${JSON.stringify(summary)}\n\n`);
  }
}
