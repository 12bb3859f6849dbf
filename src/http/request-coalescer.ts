import { CALLER_GONE } from './caller-gone.js';

/** One reader's request. */
export interface Read<League, Result> {
  /** The league as it stood after the request arrived. */
  league: League;
  inTurn<T>(job: () => Promise<T>): Promise<T>;
  answer(league: League): Promise<Result>;
}

interface Question<League, Result> {
  readers: number;
  /** The latest that any of its readers has found. */
  league: League;
  latest?: { position: number; result: Promise<Result> };
}

/**
 * Works out equal reads once. A reader takes only an answer that was begun at the head which they found, or at a
 * later one, and so sees every write that was answered before they asked. Nothing is kept once nobody is asking.
 */
export class RequestCoalescer<League extends { position: number }, Result> {
  private readonly questions = new Map<string, Question<League, Result>>();

  async answer(key: string, read: Read<League, Result>): Promise<Result> {
    const question = this.questions.get(key) ?? { readers: 0, league: read.league };
    this.questions.set(key, question);
    if (read.league.position > question.league.position) question.league = read.league;
    question.readers++;
    try {
      return await this.answerOf(question, read);
    } finally {
      if (--question.readers === 0) this.questions.delete(key);
    }
  }

  private async answerOf(question: Question<League, Result>, read: Read<League, Result>): Promise<Result> {
    for (;;) {
      const { latest } = question;
      if (latest && latest.position >= read.league.position) {
        try {
          return await latest.result;
        } catch (error) {
          // Whoever was working it out for all has hung up.
          if (error === CALLER_GONE) continue;
          throw error;
        }
      }
      // Those who arrive during one answer share the next.
      await latest?.result.catch(() => undefined);
      const own = await read.inTurn(async () =>
        question.latest === latest ? { result: await this.begin(question, read) } : undefined,
      );
      if (own) return own.result;
    }
  }

  private begin(question: Question<League, Result>, read: Read<League, Result>): Promise<Result> {
    const { league } = question;
    const result = read.answer(league).catch((error: unknown) => {
      question.latest = undefined;
      throw error;
    });
    question.latest = { position: league.position, result };
    return result;
  }
}
