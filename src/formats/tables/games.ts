import { ratedSides } from '../../domain/ratings/rated-games.js';
import { type Game, isOpen } from '../../domain/state.js';
import { placeOfPairing } from '../../domain/tournaments/records.js';
import { changesTo } from '../../domain/tracked-state.js';
import { LeagueFold } from './league-fold.js';
import { defineTable, type Reading, type Row, timeOf } from './table.js';

const COLUMNS = {
  game_id: 'plain',
  kind: 'text',
  rules: 'integer',
  status: 'plain',
  opened_at: 'plain',
  ended_at: 'plain',
  ended_by: 'plain',
  tournament: 'text',
  round: 'integer',
  rated: 'flag',
  debug: 'flag',
  seat: 'integer',
  player_id: 'plain',
  name: 'text',
  bid: 'integer',
  result: 'plain',
  place: 'integer',
  score: 'integer',
  delta: 'integer',
} as const;

function seatRows(game: Game, wasRated: boolean, { words, voided }: Reading): Row<typeof COLUMNS>[] {
  const pairing = game.pairing === undefined ? undefined : placeOfPairing(game.pairing);
  const isVoided = voided.has(game.id);
  return game.seats.map(({ playerId, result, place, score, delta = 0 }, seat) => ({
    game_id: game.id,
    kind: game.kind,
    rules: game.rules,
    status: isVoided ? 'voided' : game.status,
    opened_at: timeOf(game.openedAtMs),
    ended_at: timeOf(game.endedAtMs),
    ended_by: isOpen(game) ? undefined : game.lastCause,
    tournament: pairing?.label,
    round: pairing?.round,
    rated: wasRated && !isVoided,
    debug: game.debug,
    seat,
    player_id: playerId,
    name: words.name(playerId),
    bid: game.bid,
    result,
    place,
    score,
    delta: result && delta,
  }));
}

/** The games that ended in the period, in that order, and then those that are still open. */
export const games = defineTable({
  columns: COLUMNS,
  sparse: ['round', 'place', 'score', 'delta'],
  async *rows(log, reading) {
    const fold = new LeagueFold(reading.voided);
    const rated = new Set<string>();
    for await (const event of log) {
      const { changes, ended } = fold.apply(event);
      const played = event.type === 'GamePlayed' && changesTo('games', changes).at(-1)?.after;
      if (played && ratedSides(played, changesTo('players', changes)[0]?.before)) rated.add(played.id);
      for (const game of ended) {
        const wasRated = rated.delete(game.id);
        if (event.position > reading.after) yield* seatRows(game, wasRated, reading);
      }
    }
    for (const game of fold.openGames) yield* seatRows(game, false, reading);
  },
});
