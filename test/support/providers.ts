import { BUILT_IN_GAMES } from '../../src/formats/dictionaries.js';
import { drawsOf } from '../../src/proofs/node/draws.js';
import { Clock, SeedSource } from '../../src/event-store/providers.js';
import { LETTERS } from '../../src/domain/games/built-in/word-zap.js';

/** The real time, plus as much as a test has skipped. */
export class TestClock extends Clock {
  /** So that a busy machine extends no turn. A test of outages lowers it. */
  override longestDelayMs = 3_600_000;
  private skippedMs = 0;

  override nowMs() {
    return Date.now() + this.skippedMs;
  }

  skip(seconds: number) {
    this.skippedMs += seconds * 1000;
  }
}

/** Deals fairly, unless told what the next games are to be. */
export class TestSeedSource extends SeedSource {
  private readonly seeds: string[] = [];
  private readonly letters = new Map<string, string[]>();

  /** Codes such as '453' or hands such as 'rock'. Real seeds that give them are found, so audits pass. */
  nextSecrets(...secrets: string[]) {
    for (const secret of secrets) {
      const kind = /\d/.test(secret) ? 'code-break' : 'rock-paper-scissors';
      let seed;
      do seed = super.newSeed();
      while (BUILT_IN_GAMES.latest(kind)!.secret!(drawsOf({ capacity: 1, seats: [] }, seed)) !== secret);
      this.seeds.push(seed);
    }
  }

  /** For each seat its rack, then its further draws. Seat 0 starts. No seed gives these, so audits fail. */
  nextLetters(...seats: string[]) {
    const seed = super.newSeed();
    this.seeds.push(seed);
    this.letters.set(seed, seats);
  }

  nextSeed(seed: string) {
    this.seeds.push(seed);
  }

  override newSeed() {
    return this.seeds.shift() ?? super.newSeed();
  }

  override drawsOf(game: Parameters<SeedSource['drawsOf']>[0], seed: string) {
    const fair = super.drawsOf(game, seed);
    const seats = this.letters.get(seed);
    if (!seats) return fair;
    return (label: string, n: number) => {
      if (label === 'first') return 0;
      const [, seat, index] = label.split(':').map(Number);
      const letter = seats[seat!]?.[index!];
      return letter === undefined ? fair(label, n) : LETTERS.indexOf(letter);
    };
  }
}
