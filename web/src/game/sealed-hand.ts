// The service tells nobody a sealed hand, not even its thrower, so the browser that threw it remembers it.
import type { Game, Hand } from '../../../src/client/index.js';
import { HANDS } from '../../../src/domain/games/built-in/rock-paper-scissors.js';
import { answered } from '../data/intents.js';
import { recall, remember } from '../data/memory.js';

const HANDS_KEPT = 20;

const kept = (): string[] => recall('sealed-hands')?.split(',') ?? [];
const entryOf = (...parts: [gameId: string, playerId: string, turn: number, hand: Hand]): string =>
  parts.join(' ');

export function sealedHandOf({ id, turn }: Game, playerId: string): Hand | undefined {
  return HANDS.find((hand) => kept().includes(entryOf(id, playerId, turn, hand)));
}

// Only a throw that went through is kept, even if it is settled after a reload.
answered.watch(() => {
  const sent = (answered.value?.intent.json ?? {}) as {
    playerId?: string;
    turn?: number;
    move?: { hand?: unknown };
  };
  const hand = HANDS.find((each) => each === sent.move?.hand);
  if (!hand || sent.playerId === undefined || sent.turn === undefined) return;
  const entry = entryOf((answered.value?.answer as Game).id, sent.playerId, sent.turn, hand);
  remember('sealed-hands', [...kept(), entry].slice(-HANDS_KEPT).join());
});
