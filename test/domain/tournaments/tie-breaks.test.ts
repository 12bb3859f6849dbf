import { describe, expect, it } from '@jest/globals';
import { PaperTournament } from './paper-tournament.js';

const swiss = (size: number, ...rounds: string[]) => new PaperTournament('swiss', size, ...rounds);

/** Rank, seed, score, Buchholz and Sonneborn–Berger. */
const table = (cup: PaperTournament) =>
  cup
    .standings()
    .map(
      ({ rank, playerId, score, tieBreaks }) => `${rank}. ${playerId}: ${[score, ...tieBreaks].join(' ')}`,
    );

describe('the tie-breaks of a Swiss', () => {
  const withAForfeit = () => swiss(5, '1-3 +:-, 2-4 1:0, 5', '5-1 ½, 3-2 ½, 4', '1-2 ½, 4-5 ½, 3');

  it('cap the opponent of a forfeit and of a bye', () => {
    expect(table(withAForfeit())).toEqual([
      '1. 1: 2 5.5 3.5',
      '2. 2: 2 5 3.25',
      '2. 5: 2 5 3.25',
      '4. 4: 1.5 5.5 2.5',
      '5. 3: 1.5 5 2.5',
    ]);
  });

  it('count the rounds after an opponent withdrew as draws', () => {
    expect(table(swiss(6, '1-4 ½, 2-5 1:0, 3-6 0:1', '6-2 0:1, 3-1 ½, 5', '1-2 1:0, 5-6 0:1, 3'))).toEqual([
      '1. 1: 2 5 3.5',
      '2. 2: 2 5 3',
      '3. 6: 2 4.5 2.5',
      '4. 3: 1.5 5.5 2.5',
      '5. 5: 1 5 1',
      '6. 4: 0.5 3 1',
    ]);
  });

  it('count an absence with the points that it gave', () => {
    expect(
      table(
        swiss(6, '1-4 1:0, 5-2 0:1, 3-6 ½', '2-1 ½, 4-3 -:+, 5', '1-3 ½, 6-2 1:0, 5-4 ½').absent('6', 2, 0.5),
      ),
    ).toEqual([
      '1. 6: 2 5 3.25',
      '2. 3: 2 4.5 2.5',
      '3. 1: 2 4 2.25',
      '4. 2: 1.5 5.5 2.5',
      '5. 5: 1.5 3.5 1.75',
      '6. 4: 0.5 4 0.75',
    ]);
  });

  it('stay as they were in a tournament that started under the first rules', () => {
    const cup = withAForfeit();
    delete cup.record.edition;
    expect(table(cup)[0]).toBe('1. 5: 2 5.5 3.75');
  });
});
