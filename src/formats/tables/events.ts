import { gameIdOf } from '../../domain/events.js';
import { defineTable } from './table.js';

export const events = defineTable({
  columns: {
    position: 'integer',
    at: 'plain',
    type: 'plain',
    actor: 'plain',
    game_id: 'plain',
    sentence: 'text',
  },
  async *rows(log, { words, after }) {
    for await (const event of log) {
      const { position, at, type, actor } = event;
      if (position > after)
        yield { position, at, type, actor, game_id: gameIdOf(event), sentence: words.sentence(event) };
    }
  },
});
