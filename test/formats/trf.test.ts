import { describe, expect, it } from '@jest/globals';
import { renderTrf, type TrfTournament } from '../../src/formats/trf.js';

const player = (playerId: string, name: string, score: number, rank: number) => ({
  playerId,
  name,
  score,
  rank,
});
const game = (ids: string, points?: number[], forfeited = false) => ({
  playerIds: ids.split(''),
  points,
  forfeited,
});

const BLITZ: TrfTournament = {
  title: 'Friday blitz',
  format: 'swiss',
  plannedRounds: 5,
  players: [
    player('a', 'Ada', 1.5, 2),
    player('b', 'Bo', 2, 1),
    player('c', 'Cy', 0.5, 4),
    player('d', 'Dee', 1, 3),
  ],
  rounds: [
    { pairings: [game('ac', [1, 0]), game('b')], absent: [] },
    { pairings: [game('ba', [0.5, 0.5]), game('cd', [0, 1], true)], absent: [] },
    {
      pairings: [game('ad', [0, 0], true)],
      absent: [
        { playerId: 'b', points: 0.5 },
        { playerId: 'c', points: 0 },
      ],
    },
    { pairings: [game('db')], absent: [{ playerId: 'c', points: 0.5 }] },
  ],
};

const playerLines = (changes: Partial<TrfTournament> = {}) =>
  renderTrf({ ...BLITZ, ...changes }).filter((line) => line.startsWith('001'));

describe('a TRF file', () => {
  it('names the tournament, its size and its rounds', () => {
    expect(renderTrf(BLITZ).filter((line) => !line.startsWith('001'))).toEqual([
      '012 Friday blitz\r\n',
      '062 4\r\n',
      '092 Individual: Swiss System\r\n',
      'XXR 5\r\n',
    ]);
  });

  it('has start number, name, score and rank in the columns of TRF-16', () => {
    const [line = ''] = playerLines();
    const columns = (first: number, last: number) => line.slice(first - 1, last);
    expect([columns(5, 8), columns(15, 47), columns(81, 84), columns(86, 89), columns(92, 99)]).toEqual([
      '   1',
      'Ada'.padEnd(33),
      ' 1.5',
      '   2',
      '   3 w 1',
    ]);
  });

  it('tells games, forfeits, byes, absences and open games apart', () => {
    expect(playerLines().map((line) => line.slice(91, -2))).toEqual([
      '   3 w 1     2 b =     4 w -  0000 - Z',
      '0000 - U     1 w =  0000 - H     4 b  ',
      '   1 b 0     4 w -  0000 - Z  0000 - H',
      '0000 - Z     3 b +     1 b -     2 w  ',
    ]);
  });

  it("gives nothing for a round robin's bye", () => {
    expect(playerLines({ format: 'round-robin' })[1]?.slice(91, 99)).toBe('0000 - Z');
  });

  it.each([
    ['Zoë Großmann-Łuk', 'Zoe Grossmann-Luk'],
    ['丁 😀', '? ?'],
    ['x'.repeat(40), 'x'.repeat(33)],
  ])('keeps its columns with the name %s', (name, written) => {
    const [line = ''] = playerLines({ players: [player('a', name, 10.5, 1)], rounds: [] });
    expect(line.slice(14)).toBe(`${written.padEnd(66)}10.5    1\r\n`);
  });
});
