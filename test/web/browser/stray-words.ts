import { expect, it } from '@jest/globals';
import { PRESETS } from '../../../src/domain/leagues/presets.js';
import { describeInBrowser, expectShown, press } from '../../support/browser.js';
import { newClassroom } from './classroom.js';

/** Each screen, and words that it shows once it has been read. */
const OF_EVERY_LEAGUE = {
  '': 'Ada',
  history: 'The league was created',
  audit: 'The history holds',
  organise: 'Ada',
  'organise/import': 'Import players',
  'organise/joining': 'No code is in force',
  'organise/links': 'Links in use',
  'organise/snapshots': '2 players',
  'organise/webhooks': 'No webhooks yet',
  'organise/settings': 'Close the league',
};

type Room = Awaited<ReturnType<typeof newClassroom>>;

/** The text of a screen includes the choices of its lists, and leaves out what is folded away. */
async function strayLines(room: Room, stray: RegExp, ownScreens: Record<string, string>) {
  await room.league.takeSnapshot('week-1');
  const page = await room.asOrganiser();
  const found: string[] = [];
  for (const [path, text] of Object.entries({ ...OF_EVERY_LEAGUE, ...ownScreens })) {
    await page.goto(room.address(path));
    if (path === 'audit') await press(page, 'Run the audit');
    await expectShown(page, text);
    const lines = (await page.locator('body').innerText()).split('\n');
    found.push(...lines.filter((line) => stray.test(line)).map((line) => `${path}: ${line}`));
  }
  return found;
}

describeInBrowser('words of features that a league does not use', () => {
  it('are not shown to a class', async () => {
    const room = await newClassroom(['Ada', 'Bo'], PRESETS.class.settings);
    const stray = /^(scores|runs|results|result (entered|confirmed))$|score (boards|recorded)|elsewhere$/i;
    expect(await strayLines(room, stray, { play: 'Ada' })).toEqual([]);
  });

  it('are not shown to a club', async () => {
    const room = await newClassroom(['Ada', 'Bo'], PRESETS.club.settings);
    const sides = ['Ada', 'Bo'].map((name, index) => ({ playerIds: [room.idOf(name)], place: index + 1 }));
    const { id } = await room.league.enterResult({ kind: 'chess', sides });
    const stray = /\b((?<!rating )points?|bids?|moves?|turns?|top-ups?|open games?|class|on joining)\b/i;
    const screens = {
      [`players/${room.idOf('Ada')}`]: 'Chess: 1,190',
      [`games/${id}`]: 'A game of Chess ended',
      changes: 'at rank 1',
      results: 'Choose a player',
      'organise/games': 'Ada won',
    };
    expect(await strayLines(room, stray, screens)).toEqual([]);
  });

  it('are not shown to a league of scores', async () => {
    const room = await newClassroom(['Ada', 'Bo'], PRESETS.scores.settings);
    const { scores } = room.league;
    await scores.createBoard({ board: 'lap', title: 'Lap' });
    await scores.send({ playerId: room.idOf('Ada'), scores: [{ board: 'lap', value: 7 }] });
    const stray = /\b(points?|bids?|games?|moves?|ratings?|tournaments?|seasons?|class)\b/i;
    const screens = {
      [`players/${room.idOf('Ada')}`]: '1 run',
      'runs?board=lap': 'Lap: 7',
      'organise/boards': 'A key for your server',
    };
    expect(await strayLines(room, stray, screens)).toEqual([]);
  });
});
