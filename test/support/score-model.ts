import { DateTime } from 'luxon';

export interface ModelBoard {
  board: string;
  order: 'high' | 'low';
  keep: 'best' | 'latest' | 'sum';
  period?: 'daily' | 'weekly' | 'monthly';
  decimals: number;
}

export interface ModelRun {
  id: string;
  playerId: string;
  ms: number;
  metadata?: object;
  scores: { board: string; units: number; subscore: number }[];
  voided?: boolean;
}

const FORMATS = { daily: 'yyyy-MM-dd', weekly: "kkkk-'W'WW", monthly: 'yyyy-MM' };
const UNITS = { daily: 'days', weekly: 'weeks', monthly: 'months' };

/** The decimal value, made by writing it out. */
export const valueOf = (units: number, decimals: number) => Number(`${units}e-${decimals}`);

/** Score boards as the manual tells them, worked out from every run each time. It shares no code with the service. */
export class ScoreModel {
  runs: ModelRun[] = [];
  /** Those who are banned or removed. */
  hidden = new Set<string>();

  constructor(private readonly zone: string) {}

  copy() {
    return Object.assign(
      new ScoreModel(this.zone),
      structuredClone({ runs: this.runs, hidden: this.hidden }),
    );
  }

  periodAt({ period }: ModelBoard, ms: number, back = 0) {
    const time = DateTime.fromMillis(ms, { zone: this.zone });
    return period && time.minus({ [UNITS[period]]: back }).toFormat(FORMATS[period]);
  }

  /** With `among`, of those players alone. */
  rows(terms: ModelBoard, period: string | undefined, among?: string[]) {
    const sign = terms.order === 'high' ? 1 : -1;
    const lead = (a, b) => sign * (a.units - b.units || a.subscore - b.subscore);
    const counted = this.runs.flatMap((run, turn) => {
      const score = run.scores.find(({ board }) => board === terms.board);
      const counts = !run.voided && !this.hidden.has(run.playerId) && this.periodAt(terms, run.ms) === period;
      return score && counts ? { ...score, run, turn } : [];
    });
    const figureOf = (own: typeof counted) => {
      if (terms.keep === 'best') return own.find((score) => own.every((other) => lead(score, other) >= 0))!;
      if (terms.keep === 'latest') return own.at(-1)!;
      const sum = (field) => own.reduce((total, score) => total + score[field], 0);
      return { ...own.at(-1)!, units: sum('units'), subscore: sum('subscore') };
    };
    const figures = [...new Set(counted.map(({ run }) => run.playerId))].map((id) => {
      const own = counted.filter(({ run }) => run.playerId === id);
      const figure = figureOf(own);
      const lastOther = own.findLastIndex(
        (_, index) => lead(figureOf(own.slice(0, index + 1)), figure) !== 0,
      );
      return { ...figure, id, count: own.length, arrived: own[lastOther + 1]!.turn };
    });
    const chosen = figures.filter(({ id }) => among?.includes(id) ?? true);
    const rankIn = (rows, figure) => 1 + rows.filter((other) => lead(other, figure) > 0).length;
    return chosen
      .sort((a, b) => lead(b, a) || a.arrived - b.arrived)
      .map((figure) => ({
        id: figure.id,
        rank: rankIn(chosen, figure),
        overallRank: among && rankIn(figures, figure),
        value: valueOf(figure.units, terms.decimals),
        subscore: figure.subscore || undefined,
        count: figure.count,
        scoreId: figure.run.id,
        metadata: figure.run.metadata,
      }));
  }
}
