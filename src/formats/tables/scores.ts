import { fromUnits } from '../../domain/scores/values.js';
import { defineTable } from './table.js';

export const scores = defineTable({
  columns: {
    position: 'integer',
    at: 'plain',
    score_id: 'plain',
    board: 'text',
    period: 'text',
    player_id: 'plain',
    name: 'text',
    value: 'decimal',
    subscore: 'integer',
    voided: 'flag',
    metadata: 'json',
  },
  async *rows(log, { words, voided, after }) {
    for await (const { type, data, position, at } of log) {
      if (type !== 'ScoreRecorded' || position <= after) continue;
      for (const { board, period, value, decimals, subscore = 0 } of data.scores) {
        yield {
          position,
          at,
          score_id: data.scoreId,
          board,
          period,
          player_id: data.playerId,
          name: words.name(data.playerId),
          value: fromUnits(value, decimals),
          subscore,
          voided: voided.has(data.scoreId),
          metadata: words.text(data.metadataDigest),
        };
      }
    }
  },
});
