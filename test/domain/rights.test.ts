import { expect, it } from '@jest/globals';
import { givenLeague, refusalOf } from '../support/given.js';

it("lets a player's key bid, join, move and resign as its own player", () => {
  const league = givenLeague();
  const actor = league.key('own', 'player', 'Ada');
  const game = league.bid({ kind: 'code-break' }, { secret: '123' }, actor);
  game.guess('456', { actor });
  game.resign(undefined, actor);
  league.wordZap({ players: ['Bob'], seats: 2 }).join('Ada', actor);
  expect(league.player('Ada')).toMatchObject({ lost: 1, bids: [{ bid: 0 }] });
});

it("lets a player's key do none of that as another player", () => {
  const league = givenLeague();
  const actor = league.key('other', 'player', 'Bob');
  const [alone, together, waiting] = [league.codeBreak(), league.wordZap({}), league.wordZap({ seats: 3 })];
  const acts = [
    () => league.bid({ kind: 'code-break', playerId: 'Ada' }, {}, actor),
    () => alone.guess('456', { actor }),
    () => alone.resign(undefined, actor),
    () => together.move({ pass: true }, { actor, playerId: 'Ada' }),
    () => together.resign('Ada', actor),
    () => waiting.join('Cyd', actor),
  ];
  expect(acts.map(refusalOf)).toEqual(acts.map(() => 'forbidden'));
});

it('lets only organisers open a debug game', () => {
  const league = givenLeague();
  const openAs = (actor) => refusalOf(() => league.bid({ kind: 'code-break', debug: true }, {}, actor));
  expect(openAs(league.key('a', 'player', 'Ada'))).toBe('forbidden');
  expect(openAs(league.key('b', 'auditor'))).toBe('forbidden');
  expect(openAs(league.key('c', 'organiser'))).toBe('accepted');
});

it('lets only the system expire a game, and lets it do nothing else to a player', () => {
  const league = givenLeague();
  const game = league.codeBreak();
  expect(refusalOf(() => game.expire('admin'))).toBe('forbidden');
  expect(refusalOf(() => game.resign('Ada', 'system'))).toBe('forbidden');
  expect(refusalOf(() => league.when({ type: 'RemovePlayer', playerId: 'Ada' }, 'system'))).toBe('forbidden');
});

it('refuses a key that is revoked or was never issued', () => {
  const league = givenLeague();
  const revoked = league.key('old', 'organiser');
  league.when({ type: 'RevokeKey', keyId: 'old' }, revoked);
  for (const actor of [revoked, 'key:unknown'] as const) {
    expect(refusalOf(() => league.when({ type: 'RemovePlayer', playerId: 'Ada' }, actor))).toBe(
      'unauthenticated',
    );
  }
});
