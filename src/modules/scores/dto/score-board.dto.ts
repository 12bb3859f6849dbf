import { PERIOD_KINDS, type PeriodKind } from '../../../domain/scores/periods.js';
import { type BoardTerms, KEEPS, ORDERS, SHOWS } from '../../../domain/scores/records.js';
import { fromUnits } from '../../../domain/scores/values.js';
import { choice, Maybe, Shown } from '../../../http/answer-fields.js';

export class ScoreBoardTerms {
  @Shown('level-1') board!: string;
  @Shown(choice(['score'])) type!: 'score';
  @Maybe('Level 1') title?: string;
  @Shown(choice(ORDERS)) order!: BoardTerms['order'];
  @Shown(choice(KEEPS)) keep!: BoardTerms['keep'];
  @Maybe(choice(PERIOD_KINDS)) period?: PeriodKind;
  @Shown(3) decimals!: number;
  @Shown(choice(SHOWS)) show!: BoardTerms['show'];
  @Maybe(20.5) min?: number;
  @Maybe(599.999) max?: number;
  @Shown(false) closed!: boolean;
}

export function shownTerms(terms: BoardTerms): ScoreBoardTerms {
  const { board, title, order, keep, period, decimals, show, closed } = terms;
  const [min, max] = [terms.min, terms.max].map((units) => units && fromUnits(units, decimals));
  return { board, type: 'score', title, order, keep, period, decimals, show, min, max, closed };
}
