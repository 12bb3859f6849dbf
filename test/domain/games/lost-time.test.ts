import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { dueInGames } from '../../../src/domain/commands.js';
import { lostTime } from '../../../src/domain/games/lost-time.js';
import { givenLeague } from '../../support/given.js';

const outage = (from, until) => ({ fromMs: from * 1000, untilMs: until * 1000 });

describe('the time that outages take from a turn', () => {
  it('is what a clock that stops in each of them would have lost', () => {
    const outages = fc.array(fc.tuple(fc.nat(60), fc.nat(15)), { maxLength: 6 });
    fc.assert(
      fc.property(fc.nat(20), fc.integer({ min: 1, max: 20 }), outages, (start, length, drawn) => {
        const all = drawn.map(([fromMs, ms]) => ({ fromMs, untilMs: fromMs + ms }));
        let end = start;
        for (let left = length; left > 0; end++)
          if (!all.some(({ fromMs, untilMs }) => fromMs <= end && end < untilMs)) left--;
        const lost = lostTime({ countedFromMs: start, deadlineMs: start + length }, all);
        expect(start + length + (lost?.lostMs ?? 0)).toBe(end);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('a turn of 10 seconds', () => {
  function given() {
    const league = givenLeague({ turnSeconds: 10 });
    const game = league.codeBreak();
    const due = (type, came, now, ...outages) =>
      [
        ...dueInGames(
          league.state,
          { type, gameId: game.id },
          { cameMs: came * 1000, nowMs: now * 1000, outages },
        ),
      ].map((command) => command.waitedMs ?? command.type);
    const extend = (since, waited) =>
      league.when(
        {
          type: 'ExtendTurn',
          gameId: game.id,
          waitedMs: waited * 1000,
          since: new Date(since * 1000).toISOString(),
        },
        'system',
      ).length > 0;
    return { league, game, due, extend };
  }

  it('is extended before it is expired, if that saves it', () => {
    const { due } = given();
    expect(due('CatchUp', 9, 9, outage(2, 5))).toEqual([]);
    expect(due('CatchUp', 12, 12, outage(2, 5))).toEqual([3_000]);
    expect(due('CatchUp', 13, 13, outage(2, 5))).toEqual(['ExpireGame']);
    expect(due('CatchUp', 100, 100, outage(4, Infinity))).toEqual([96_000]);
    expect(due('CatchUp', 100, 100, outage(10, Infinity))).toEqual(['ExpireGame']);
  });

  it('gets the wait of its move, and an outage at the same time, only once', () => {
    const { due } = given();
    expect(due('MakeMove', 8, 30, outage(6, 29))).toEqual([24_000]);
    expect(due('MakeMove', 12, 30, outage(2, 5))).toEqual([21_000]);
    expect(due('MakeMove', 14, 30, outage(2, 5))).toEqual(['ExpireGame']);
  });

  it('gets no time that has not passed, that it has had, or that was lost after its end', () => {
    const { league, game, extend } = given();
    league.wait(30);
    expect([extend(5, 26), extend(10, 20), extend(5, 25), extend(5, 25)]).toEqual([
      false,
      false,
      true,
      false,
    ]);
    expect(game.now.deadlineMs).toBe(35_000);
  });
});
