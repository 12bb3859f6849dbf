import type { Game, LeagueState } from '../state.js';
import { inOneOrder } from './game-json.js';

/** Those who ask for the same game meet in one queue. */
export function queueKey({
  kind,
  rules,
  bid,
  capacity,
  terms = {},
}: Pick<Game, 'kind' | 'rules' | 'bid' | 'capacity' | 'terms'>): string {
  return JSON.stringify([kind, rules, bid, capacity, inOneOrder(terms)]);
}

export function queueOf(game: Game | undefined): string | undefined {
  return game?.queued && game.status === 'waiting' && game.seats.length > 0 ? queueKey(game) : undefined;
}

/** Keeps a queue in step with a change of its game. */
export function noteInQueue(state: LeagueState, before: Game, after: Game): void {
  const [was, is] = [queueOf(before), queueOf(after)];
  if (was !== is) state.queues.set(was ?? is ?? '', is && after.id);
}
