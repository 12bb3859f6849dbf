import type { Reason } from '../../domain/players/standing.js';
import type { LedgerEvent } from '../../domain/rulebook.js';
import { defineTable } from './table.js';

interface Line {
  playerId: string;
  reason: Reason;
  delta: number;
  points: number;
  gameId?: string;
  noteDigest?: string;
}

function lineOf({ type, data }: LedgerEvent): Line | undefined {
  if (type === 'PlayerAdded' || type === 'PlayerImported')
    return { playerId: data.playerId, reason: 'opening', delta: data.points, points: data.points };
  if (type === 'PlayerReset') return data;
  // An award that is no best changes nothing, and is in no statement.
  return type === 'PointsChanged' && (data.reason !== 'award' || data.delta !== 0) ? data : undefined;
}

/** The lines of every player's statement. */
export const points = defineTable({
  columns: {
    position: 'integer',
    at: 'plain',
    player_id: 'plain',
    name: 'text',
    reason: 'plain',
    delta: 'integer',
    points: 'integer',
    game_id: 'plain',
    by_role: 'plain',
    by_label: 'text',
    note: 'text',
  },
  async *rows(log, { words, after }) {
    let voidNote: string | undefined;
    for await (const event of log) {
      if (event.type === 'GameVoided') voidNote = words.text(event.data.noteDigest);
      const line = lineOf(event);
      if (!line || event.position <= after) continue;
      const by = words.by(event.actor);
      yield {
        position: event.position,
        at: event.at,
        player_id: line.playerId,
        name: words.name(line.playerId),
        reason: line.reason,
        delta: line.delta,
        points: line.points,
        game_id: line.gameId,
        by_role: by.role,
        by_label: by.label,
        note: line.reason === 'void' ? voidNote : words.text(line.noteDigest),
      };
    }
  },
});
