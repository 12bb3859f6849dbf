import { playerOf } from '../../domain/state.js';
import { chunksOf } from '../chunks.js';
import { LeagueFold } from './league-fold.js';
import { defineTable } from './table.js';

/** Everybody there has been, whenever the period begins, so that each row of another table finds its player. */
export const players = defineTable({
  columns: {
    player_id: 'plain',
    name: 'text',
    group: 'text',
    external_id: 'text',
    added_at: 'plain',
    status: 'plain',
    banned: 'flag',
    points: 'integer',
  },
  async *rows(log, { source, words, voided }) {
    const fold = new LeagueFold(voided);
    const addedAt = new Map<string, string>();
    const groups = new Map<string, string | undefined>();
    for await (const event of log) {
      fold.apply(event);
      const { type, data, at } = event;
      if (type !== 'PlayerAdded' && type !== 'PlayerImported' && type !== 'PlayerGrouped') continue;
      groups.set(data.playerId, words.text(data.groupDigest));
      if (type !== 'PlayerGrouped') addedAt.set(data.playerId, at);
    }
    for (const ids of chunksOf(addedAt.keys())) {
      const externalIds = await source.externalIds(ids);
      for (const id of ids) {
        const { status, banned = false, points } = playerOf(fold.state, id);
        yield {
          player_id: id,
          name: words.name(id),
          group: groups.get(id),
          external_id: externalIds.get(id),
          added_at: addedAt.get(id),
          status,
          banned,
          points,
        };
      }
    }
  },
});
