import { Refusal } from '../rules/refusal.js';

/** How many of one kind of costly job each league may have under way on this instance. */
export class Allowance {
  private readonly underWay = new Map<number, number>();

  constructor(
    private readonly most: number,
    private readonly jobs: string,
  ) {}

  /** Gives back the function that ends the job. */
  take(leagueId: number): () => void {
    const count = this.underWay.get(leagueId) ?? 0;
    if (count >= this.most) {
      throw new Refusal(
        'unavailable',
        `This league has ${this.most} ${this.jobs} under way, its limit. Try again shortly.`,
      );
    }
    this.underWay.set(leagueId, count + 1);
    return () => {
      const left = (this.underWay.get(leagueId) ?? 1) - 1;
      if (left > 0) this.underWay.set(leagueId, left);
      else this.underWay.delete(leagueId);
    };
  }

  async during<T>(leagueId: number, job: () => Promise<T>): Promise<T> {
    const end = this.take(leagueId);
    try {
      return await job();
    } finally {
      end();
    }
  }
}
