import type { Game, LeagueClient } from '../../client/index.js';
import { LIMITS } from '../../domain/limits.js';
import { UsageError } from '../failure.js';
import type { Keyboard } from '../keyboard.js';
import { say } from '../terminal.js';

export interface Terms {
  bid: number;
  dictionary: 'none' | 'english';
}

export function termsOf({ bid = 0, dictionary = bid > 0 ? 'english' : 'none' }: Partial<Terms>): Terms {
  if (bid > 0 && dictionary === 'none') {
    throw new UsageError('A game with a bid needs real words. Leave out --dictionary none, or --bid.');
  }
  return { bid, dictionary };
}

export async function askSeats(keyboard: Keyboard): Promise<number> {
  for (;;) {
    const typed = (await keyboard.ask('How many players will be playing? ')).trim();
    if (/^\d+$/.test(typed) && Number(typed) >= 2 && Number(typed) <= LIMITS.seats) return Number(typed);
    say(`This game needs 2 to ${LIMITS.seats} players!`);
  }
}

export function openGame(league: LeagueClient, playerId: string, seats: number, terms: Terms): Promise<Game> {
  return league.placeBid({ kind: 'word-zap', playerId, seats, ...terms });
}
