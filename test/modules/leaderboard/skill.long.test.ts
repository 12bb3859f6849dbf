import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { chooseMove } from '../../../src/cli/bot/strategies.js';
import { useService } from '../../support/service.js';

const service = useService();

describe('the rating board of a contest of 300 games each', () => {
  it('is topped by a good solver, whatever the points board says', async () => {
    const league = await service.newLeague({ startingPoints: 1000, topUp: 1000 });
    const seeds = fc.sample(fc.uint8Array({ minLength: 32, maxLength: 32 }), {
      seed: 1,
      numRuns: 2400,
      unbiased: true,
    });
    const draws = fc.sample(fc.nat(), { seed: 2, numRuns: 9973, unbiased: true });
    let drawn = 0;
    const bots = [];
    for (const name of [
      'Good 1',
      'Good 2',
      'Plain 1',
      'Plain 2',
      'All in 1',
      'All in 2',
      'Lucky 1',
      'Lucky 2',
    ]) {
      const { id, points } = await league.addPlayer(name);
      bots.push({
        name,
        points,
        lead: 0,
        playerId: id,
        strength: name.startsWith('Good') ? 2 : 1,
        random: (n) => draws[drawn++ % draws.length]! % n,
      });
    }
    for (let round = 0; round < 300; round++) {
      const playing = bots.filter(({ name, lead }) => !(name.startsWith('Lucky') && lead >= 2));
      let games = [];
      for (const bot of playing) {
        if (bot.points === 0)
          bot.points = (await league.correctPoints(bot.playerId, { delta: 1, note: 'Broke' })).points;
        service.seedSource.nextSeed(Buffer.from(seeds.pop()!).toString('hex'));
        games.push({
          bot,
          game: await league.placeBid({
            kind: 'code-break',
            playerId: bot.playerId,
            bid: bot.name.startsWith('All') ? bot.points : 1,
          }),
        });
      }
      while (games.length > 0) {
        const moves = await Promise.all(games.map(({ bot, game }) => chooseMove(game, bot)));
        games = await Promise.all(
          games.map(async ({ bot, game }, index) => ({
            bot,
            game: await league.makeMove(game.id, moves[index]!),
          })),
        );
        for (const { bot, game } of games.filter((each) => each.game.status === 'finished'))
          Object.assign(bot, {
            points: game.seats[0].points,
            lead: bot.lead + Math.sign(game.seats[0].delta),
          });
        games = games.filter(({ game }) => game.status === 'playing');
      }
    }
    expect((await league.ratingBoard('code-break')).items[0]).toMatchObject({
      name: expect.stringMatching(/^Good/),
      played: 300,
    });
  }, 300_000);
});
