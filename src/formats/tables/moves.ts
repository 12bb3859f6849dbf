import { changesTo } from '../../domain/tracked-state.js';
import { LeagueFold } from './league-fold.js';
import { defineTable, type Row } from './table.js';

const COLUMNS = {
  position: 'integer',
  at: 'plain',
  game_id: 'plain',
  turn: 'integer',
  player_id: 'plain',
  move: 'json',
  outcome: 'json',
} as const;
type MoveRow = Row<typeof COLUMNS>;

/** In the order of the log, but for sealed moves: those wait for their game's end, which reveals them. */
export const moves = defineTable({
  columns: COLUMNS,
  async *rows(log, { source, voided, after }) {
    const fold = new LeagueFold(voided);
    /** By game, and by the move's number. */
    const sealed = new Map<string, Map<number, MoveRow>>();
    for await (const event of log) {
      const { changes, ended } = fold.apply(event);
      if (event.position <= after) continue;
      for (const { id, before, after: game } of changesTo('games', changes)) {
        const made = game?.lastMove;
        if (!before || !made || made === before.lastMove) continue;
        const row = {
          position: event.position,
          at: event.at,
          game_id: id,
          turn: before.turn,
          player_id: made.seats[made.seat]?.playerId,
          move: made.move && JSON.stringify(made.move),
          outcome: made.outcome && JSON.stringify(made.outcome),
        };
        if (made.sealed === undefined) yield row;
        else sealed.set(id, (sealed.get(id) ?? new Map<number, MoveRow>()).set(made.number, row));
      }
      for (const game of ended) {
        const waiting = sealed.get(game.id);
        if (!waiting) continue;
        sealed.delete(game.id);
        const revealed = await source.unseal(game);
        for (const [number, row] of waiting) {
          const move = revealed[number - 1];
          yield { ...row, move: move && JSON.stringify(move) };
        }
      }
    }
    for (const waiting of sealed.values()) yield* waiting.values();
  },
});
