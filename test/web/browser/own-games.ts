import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { BUILT_IN_GAMES } from '../../../src/formats/dictionaries.js';
import { defineGame, refuse } from '../../../src/domain/games/game-definition.js';
import { ownGames } from '../../../src/domain/games/own-games.js';
import {
  describeInBrowser,
  expectAccessible,
  expectHeadline,
  expectShown,
  expectTexts,
  PHONE,
  press,
  visit,
} from '../../support/browser.js';
import { ADMIN_KEY, TestService } from '../../support/service.js';
import { expectBoard, newClassroom } from './classroom.js';

/** Every seat names a number at once, and the highest wins. It lists no moves, and has a secret for each seat. */
const highest = defineGame<(number | null)[], { number: number }>({
  kind: 'highest',
  title: '<b>Top</b> Number',
  rules: 1,
  seats: { min: 1, max: 4 },
  setup: ({ seats }) => Array.from({ length: seats }, () => null),
  toMove: (named) => named.flatMap((number, seat) => (number === null ? seat : [])),
  check(_named, { number }) {
    if (typeof number !== 'number') throw refuse('Name a number.');
  },
  play: (named, { number }, { seat }) => named.with(seat, number),
  results: (named) =>
    named.includes(null)
      ? undefined
      : named.map((number) => (named.some((other) => other! > number!) ? 'loss' : 'win')),
  view(named, { seat }) {
    if (seat !== undefined && named[seat] === 13) throw new Error('Unlucky.');
    return { yourWord: `<i>seat ${seat}</i>` };
  },
});

describeInBrowser('a game of one’s own', () => {
  let host: TestService;
  beforeAll(async () => {
    const example = await import(pathToFileURL('examples/connect-four.js').href);
    const games = BUILT_IN_GAMES.with(ownGames([example.default, highest], 'the test'));
    host = await new TestService({ PLAYLEDGER_LOG_LEVEL: 'silent' }, undefined, undefined, games).start();
  });
  afterAll(() => host.remove());

  it('plays Connect Four to the end on the plain screen, between two browsers', async () => {
    const room = await newClassroom(['Ada', 'Bo'], {}, host);
    const ada = await room.asPlayer('Ada', 'play');
    const bo = await room.asPlayer('Bo', 'play', { ...PHONE, colorScheme: 'dark' });
    await press(ada, /Connect Four/);
    await expectAccessible(ada);
    await press(ada, 'Open the game');
    await expectHeadline(ada, 'Waiting for players');
    await press(bo, 'Join');
    await press(bo, 'Join for 10 points');

    for (let round = 0; round < 3; round++) {
      await press(ada, 'Column 4');
      await expectHeadline(ada, 'Waiting for Bo');
      await expectHeadline(bo, 'Your turn');
      if (round === 1) await expectAccessible(bo);
      await expectTexts(bo.locator('td[aria-current]'), ['X']);
      await press(bo, 'Column 1');
      await expectHeadline(bo, 'Waiting for Ada');
    }
    await press(ada, 'Column 4');

    await expectHeadline(ada, 'You win!');
    await expectHeadline(bo, 'You lose');
    await expectShown(bo, 'X · Won');
    const squares = bo.getByRole('region', { name: 'The game' }).getByRole('cell');
    expect(await squares.count()).toBe(42);
    expect(await squares.filter({ hasText: /[^\s.·]/ }).count()).toBe(7);
    await expectShown(bo, 'The seed was not changed');
    await expectShown(bo, 'Only the seed was checked');
    await expectShown(bo, /^Ada dropped a disc/);
    await expectShown(bo, 'A game of Connect Four ended: Ada won; Bo lost.');
    await expectAccessible(ada);

    const discs = squares.filter({ hasText: /[^\s.·]/ });
    await press(bo, 'Replay');
    await expectHeadline(bo, 'Turn 1 of 7');
    expect(await discs.count()).toBe(0);
    await bo.keyboard.press('ArrowRight');
    await expectHeadline(bo, 'Turn 2 of 7');
    await press(bo, 'Next turn');
    await expectHeadline(bo, 'Turn 3 of 7');
    expect(await discs.count()).toBe(2);
    await expectTexts(bo.getByRole('list', { name: 'The last moves' }).getByRole('listitem'), [
      'Ada dropped a disc in column 4.',
      'Bo dropped a disc in column 1.',
    ]);
    await expectAccessible(bo);
    await bo.getByRole('slider', { name: 'Turn' }).fill('7');
    await press(bo, 'Play the replay');
    await expectHeadline(bo, 'You lose');

    await press(ada, 'Board');
    await expectBoard(ada, { Ada: 110, Bo: 90 });
  });

  it('lets an organiser type the moves of seats that move at once, each with its own view', async () => {
    const room = await newClassroom(['Ada', 'Bo'], {}, host);
    const page = await room.asOrganiser('play');
    const view = page.getByRole('region', { name: 'The game' }).getByRole('definition');
    async function type(move: string) {
      await page.getByLabel('Your move').fill(move);
      await press(page, 'Make the move');
    }
    await press(page, /Ada/);
    await press(page, /<b>Top<\/b> Number/);
    await press(page, 'Open the game');
    await press(page, 'Seat a player');
    await press(page.getByRole('dialog'), /Bo/);
    await expectTexts(view, ['<i>seat 0</i>']);

    await type('seven');
    await expectShown(page, 'Write the move as a JSON object');
    await type('{"number": "seven"}');
    await expectShown(page, 'Name a number.');
    await expectAccessible(page);
    await type('{"number": 13}');
    await expectHeadline(page, 'Waiting for Bo');
    await expectShown(page, 'This game cannot be shown.');
    await press(page, 'Play as Bo');
    await expectTexts(view, ['<i>seat 1</i>']);
    await press(page, 'Resign');
    await press(page.getByRole('dialog'), 'Resign');
    await expectHeadline(page, 'You resigned');
    await expectShown(page, 'A game of <b>Top</b> Number ended: Ada won; Bo lost.');

    await press(page, 'Replay');
    await expectTexts(view, ['<i>seat 1</i>']);
    await page.getByLabel('As seen by').selectOption({ label: 'Ada' });
    await expectTexts(view, ['<i>seat 0</i>']);
  });

  it('shows in an audit what a service without the rules could not check, or cancelled', async () => {
    const { league, idOf } = await newClassroom(['Ada'], { turnSeconds: 60 }, host);
    const bid = { kind: 'highest', playerId: idOf('Ada'), bid: 5 };
    await league.makeMove((await league.placeBid(bid)).id, { number: 1 });
    const { id } = await league.placeBid(bid);
    await host.stop();
    host = await new TestService({}, host.clock).start(host.store);
    host.clock.skip(61);

    const page = await visit(`${host.url}/#key=${ADMIN_KEY}`);
    await page.getByLabel(/^Signed in as/).waitFor();
    await page.goto(`${host.url}/#/${league.slug}/games/${id}`);
    await expectShown(page, 'Time ran out, so every bid was freed.');
    await press(page, 'Audit');
    await press(page, 'Run the audit');
    await expectHeadline(page, 'Some games could not be checked');
    await expectShown(page, /^Highest, version 1: \d games?$/);
    await expectShown(page, 'The service cancelled 1 game because');
    await expectAccessible(page);
  });
});
