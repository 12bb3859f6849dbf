import { describe, expect, it } from '@jest/globals';
import { useService } from '../../support/service.js';

const service = useService();

async function linesOf(league, query = {}) {
  const file = await league.exportBoard({ format: 'gradebook.csv', ...query });
  return (await file.text()).trim().split('\r\n');
}

describe('a gradebook', () => {
  it('follows the home board, unless it is asked for another', async () => {
    const league = await service.newLeague({
      outsideGames: [{ kind: 'chess', title: 'Chess' }],
      homeBoard: 'chess',
    });
    const [ada, bo] = [await league.addPlayer({ name: 'Ada' }), await league.addPlayer({ name: 'Bo' })];
    const sides = [bo, ada].map(({ id }, index) => ({ playerIds: [id], place: index + 1 }));
    await league.enterResult({ kind: 'chess', sides });

    expect(await linesOf(league)).toEqual([
      'External id,Name,Group,Rank,Rating,Mu,Sigma,Played,Won,Lost,Tied',
      ',Bo,,1,1190,27.6354,8.0659,1,1,0,0',
      ',Ada,,2,874,22.3646,8.0659,1,0,1,0',
    ]);
    expect((await linesOf(league, { board: 'points' }))[1]).toBe(',Ada,,1,100,0,0,0,0');
    expect((await linesOf(league, { from: 0 }))[0]).toContain('Rank,Gain,Points');
    expect(await (await league.exportBoard({ format: 'csv' })).text()).toContain('Ada,0,0,0,0,100,1');
  });

  it('changes no id, name or group but those that a spreadsheet would run', async () => {
    const league = await service.newLeague();
    for (const text of ['7A', '007', 'March 5', 'true', "'t Hooft", '=1+1', '@x', '-1+1', 'x;=1'])
      await league.addPlayer({ externalId: text, name: text, group: text });
    expect((await linesOf(league)).slice(1).map((line) => line.replace(',1,100,0,0,0,0', ''))).toEqual([
      '7A,7A,7A',
      '007,007,007',
      'March 5,March 5,March 5',
      'true,true,true',
      "'t Hooft,'t Hooft,'t Hooft",
      "'=1+1,'=1+1,'=1+1",
      "'@x,'@x,'@x",
      "'-1+1,'-1+1,'-1+1",
      `"x;=1","x;'=1","x;'=1"`,
    ]);
  });
});
