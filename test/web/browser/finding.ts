import { expect, it } from '@jest/globals';
import {
  describeInBrowser,
  eventually,
  expectAccessible,
  expectShown,
  expectTexts,
  PHONE,
  press,
  visit,
} from '../../support/browser.js';
import { expectBoard, newClassroom } from './classroom.js';

describeInBrowser('finding one’s way', () => {
  it('pages up from a player, and keeps the page on Back', async () => {
    const room = await newClassroom([], { public: true });
    const names = Array.from({ length: 90 }, (_, index) => `Player ${index + 1}`);
    await room.league.importPlayers(Buffer.from(names.join('\n')), { columns: 'none' });
    const { id } = (await room.league.playerNamed('Player 70'))!;
    const page = await visit(room.address(`?around=${id}`));
    const shown = page.getByRole('rowheader');
    await expectTexts(shown, names.slice(57, 82));

    await press(page, 'Previous');
    await expectTexts(shown, names.slice(32, 57));
    await press(page, 'Player 40');
    await expectShown(page, 'The line begins when points are first won or lost');
    await page.goBack();
    await expectTexts(shown, names.slice(32, 57));
    await press(page, 'Previous');
    await expectTexts(shown, names.slice(7, 32));
    await press(page, 'Previous');
    await expectTexts(shown, names.slice(0, 25));
  });

  it('stays on a past board to search and to find oneself, and keeps the player as the slider moves', async () => {
    const room = await newClassroom(['Ada', 'Bo', 'Bob']);
    await room.correct('Bo', 30);
    await room.league.renamePlayer(room.idOf('Bob'), 'Rob');
    const page = await room.asPlayer('Bo', '?at=4');
    await page.getByRole('searchbox').fill('bo');
    await expectBoard(page, { Bo: 100, Bob: 100 });
    await page.getByRole('slider').fill('5');
    await expectBoard(page, { Bo: 130, Bob: 100 });

    await press(page, 'Find me');
    await expectBoard(page, { Bo: 130, Ada: 100, Bob: 100 });
    await page.getByRole('slider').fill('2');
    await expectShown(page, 'That player is not on this board');
    await page.getByRole('slider').fill('3');
    await expectBoard(page, { Ada: 100, Bo: 100 });
    await eventually(async () => expect(page.url()).toBe(room.address(`?at=3&around=${room.idOf('Bo')}`)));

    await room.league.erasePlayer(room.idOf('Ada'));
    await expectBoard(page, { [`Erased player ${room.idOf('Ada').slice(0, 8)}`]: 100, Bo: 100 });
  });

  it('keeps a long statement’s page on Back, and drops a note that an opponent’s erasure deleted', async () => {
    const room = await newClassroom(['Ada', 'Bo'], { public: true });
    const { league, idOf } = room;
    const game = await league.placeBid({ kind: 'word-zap', playerId: idOf('Ada'), bid: 5, seats: 2 });
    await league.joinGame(game.id, idOf('Bo'));
    await league.resign(game.id, idOf('Bo'));
    await league.voidGame(game.id, { note: 'Bo was ill', private: false });
    // More lines than one read gives, so that the note lies in a part which is not read on every change.
    for (let round = 0; round < 10; round++)
      await Promise.all(Array.from({ length: 100 }, () => room.correct('Ada', 1)));
    const page = await visit(room.address(`players/${idOf('Ada')}?page=40`));

    await press(page, 'Next');
    await press(page, /when another player resigned/);
    await page.getByText('41 of 41').waitFor({ state: 'detached' });
    await page.goBack();
    await expectShown(page, 'Bo was ill');
    await league.erasePlayer(idOf('Bo'));
    await expectTexts(page.getByText('Gave back'), [expect.not.stringContaining('Bo was ill')]);
  });

  it('finds a removed player in History, with their rename and their voided game', async () => {
    const room = await newClassroom(['Ada', 'Bo'], { public: true });
    const { league, idOf } = room;
    room.seedSource.nextSecrets('rock');
    const game = await league.placeBid({ kind: 'rock-paper-scissors', playerId: idOf('Ada'), bid: 5 });
    await league.throwHand(game.id, 'rock');
    await league.voidGame(game.id, 'A slip');
    await league.renamePlayer(idOf('Ada'), 'Ada King');
    await league.removePlayer(idOf('Ada'));
    await room.correct('Bo', 5);
    const page = await visit(room.address('history'));

    await press(page, 'Any player');
    await page.getByRole('searchbox').fill('ada');
    await press(page.getByRole('dialog'), 'Ada King Removed');
    const sentences = ['Ada King was removed', 'Ada was renamed to Ada King', 'A game was voided'];
    await expectTexts(
      page.getByRole('list', { name: 'Events' }).locator('li:nth-child(-n+3)'),
      sentences.map((sentence) => expect.stringContaining(sentence)),
    );
  });

  it('holds History still while an event is open, and catches up once it is closed', async () => {
    const room = await newClassroom(['Ada'], { public: true });
    const page = await visit(room.address('history'));
    const events = page.getByRole('list', { name: 'Events' }).locator('summary');
    await room.correct('Ada', 1);
    await events.getByText('Ada gained 1').click();
    await room.correct('Ada', 2);
    await expectShown(page, '4 events');
    await events.getByText('Ada gained 1').click();
    await expectShown(page, 'Ada gained 2');
  });

  it('leaves a name its room beside a 12-digit score on a phone', async () => {
    const room = await newClassroom(['Alexandra Smith', 'Bo'], { public: true });
    await room.correct('Alexandra Smith', 888_888_888_788);
    const page = await visit(room.address(), PHONE);
    const heightOf = async (name: string) =>
      (await page.getByRole('rowheader').getByText(name).boundingBox())!.height;
    expect(await heightOf('Alexandra Smith')).toBe(await heightOf('Bo'));
    await expectAccessible(page);
  });
});
