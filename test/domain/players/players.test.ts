import { describe, expect, it } from '@jest/globals';
import { nameFault, noteFault, tidyName } from '../../../src/domain/players/names.js';
import { givenLeague, refusalOf, typesOf } from '../../support/given.js';

describe('a name', () => {
  it.each([
    ['  Ada   King ', 'Ada King'],
    ['Ada\t\u00a0\u3000King', 'Ada King'],
    ['Zoe\u0308', 'Zoë'],
  ])('typed as %j is stored as %j', (typed, stored) => {
    expect(tidyName(typed)).toBe(stored);
  });

  it.each(['李小龙', 'محمد', 'می\u200cخواهم', 'क्षमा', '👨‍👩‍👧', '🏴󠁧󠁢󠁷󠁬󠁳󠁿', '007', '😀'.repeat(100)])(
    'may be %s',
    (name) => {
      expect(nameFault(tidyName(name))).toBeUndefined();
    },
  );

  it.each(['', ' ', 'A\0', 'A\u001b[2J', 'A\u0085B', 'A\u202eB', 'A\u202dB', 'A\ud800', 'x'.repeat(101)])(
    'may not be %j',
    (name) => {
      expect(nameFault(tidyName(name))).toMatch(/^must /);
    },
  );

  it.each([
    ['Ada King', 'ADA KING'],
    ['Zoë', 'ZOË'],
    ['Straße', 'STRASSE'],
    ['Οδυσσεύς', 'ΟΔΥΣΣΕΎΣ'],
  ])('%s is taken in any letter case, such as %s', (name, again) => {
    const league = givenLeague();
    league.add(name);
    expect(refusalOf(() => league.add(again))).toBe('player-exists');
  });

  it('is freed by a rename, which may also change its case alone', () => {
    const league = givenLeague();
    const rename = (playerId, name) =>
      refusalOf(() => league.when({ type: 'RenamePlayer', playerId, nameDigest: league.text(name) }));
    expect(rename('Ada', 'bob')).toBe('player-exists');
    expect(rename('Bob', 'BOB')).toBe('accepted');
    expect(rename('Ada', 'bob')).toBe('player-exists');
    expect(rename('Bob', 'Robert')).toBe('accepted');
    expect(rename('Ada', 'bob')).toBe('accepted');
  });
});

it('takes a note of 1,000 characters on several lines, and no longer one', () => {
  expect(noteFault(`${'😀'.repeat(998)}\nx`)).toBeUndefined();
  expect(noteFault('x'.repeat(1001))).toContain('1,000');
});

it("starts a new player with the league's startingPoints and no games", () => {
  expect(givenLeague().player('Ada')).toMatchObject({ points: 100, played: 0, won: 0, lost: 0, tied: 0 });
  expect(givenLeague({ startingPoints: 7 }).points('Ada')).toEqual([7]);
});

describe('a removal', () => {
  it('forfeits open games first, and revokes keys', () => {
    const league = givenLeague();
    const key = league.key('own', 'player', 'Ada');
    league.codeBreak({ bid: 30 });
    const events = league.remove('Ada');
    expect(typesOf(events)).toEqual([
      'SeatForfeited',
      'GamePlayed',
      'PointsChanged',
      'KeyRevoked',
      'PlayerRemoved',
    ]);
    expect(events[0].data).toMatchObject({ reason: 'removed' });
    expect(refusalOf(() => league.bid({ kind: 'code-break' }, {}, key))).toBe('unauthenticated');
  });

  it('does not forfeit a seat twice', () => {
    const game = givenLeague().wordZap({ players: ['Ada', 'Bob', 'Cyd'] });
    game.resign('Bob');
    expect(typesOf(game.league.remove('Bob'))).toEqual(['PlayerRemoved']);
  });

  it('frees the name for a player who starts afresh', () => {
    const league = givenLeague();
    league.codeBreak().guess('123');
    league.remove('Ada');
    league.add('Ada', 'second Ada');
    expect(league.player('second Ada')).toMatchObject({ points: 100, played: 0 });
  });

  it('ends bids, corrections, keys and further removals', () => {
    const league = givenLeague();
    league.remove('Ada');
    const acts = [
      () => league.codeBreak(),
      () => league.correct('Ada', 1),
      () => league.key('own', 'player', 'Ada'),
      () => league.remove('Ada'),
    ];
    expect(new Set(acts.map(refusalOf))).toEqual(new Set(['player-not-found']));
  });
});

it('removes a player who is erased, if they are still there', () => {
  const league = givenLeague();
  const erase = (playerId) => typesOf(league.when({ type: 'ErasePlayer', playerId }));
  league.remove('Bob');
  league.add('Bob', 'second Bob');
  expect(erase('Ada')).toEqual(['PlayerRemoved', 'PlayerErased']);
  expect(erase('Bob')).toEqual(['PlayerErased']);
  expect(erase('Bob')).toEqual([]);
  expect(refusalOf(() => league.add('Bob', 'third Bob'))).toBe('player-exists');
});

describe('a correction', () => {
  it('takes no more than is available', () => {
    const league = givenLeague();
    league.codeBreak({ bid: 60 });
    expect(refusalOf(() => league.correct('Ada', -41))).toBe('not-enough-points');
    league.correct('Ada', -40);
    expect(league.player('Ada')).toMatchObject({ points: 60, available: 0, played: 0 });
  });

  it('raises a player to 10^15 at most', () => {
    const league = givenLeague();
    league.correct('Ada', 10 ** 15 - 100);
    expect(refusalOf(() => league.correct('Ada', 1))).toBe('limit-exceeded');
  });
});
