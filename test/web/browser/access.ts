import { expect, it } from '@jest/globals';
import {
  describeInBrowser,
  expectAccessible,
  expectShown,
  expectTexts,
  press,
  visit,
} from '../../support/browser.js';
import { expectBoard, newClassroom, service } from './classroom.js';

describeInBrowser('signing in', () => {
  it('asks a visitor with no key for one, unless main is public, under a strict policy', async () => {
    const main = service.client().league();
    await main.addPlayer('Ada');
    const page = await visit(service.url);
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();

    await main.configure({ public: true });
    const policy = (await page.reload())!.headers()['content-security-policy'];
    await expectBoard(page, { Ada: 100 });
    await expectTexts(page.getByRole('navigation').getByRole('link'), ['Board', 'History', 'Audit']);
    expect(policy).toMatch(/default-src '(self|none)'/);
    expect(policy).not.toMatch(/unsafe|\*|https?:/);

    await main.configure({ public: false });
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
    await main.configure({ public: true });
    await expectBoard(page, { Ada: 100 });
  });

  it('asks for a key to a private league, keeps it over a reload, and signs out', async () => {
    const room = await newClassroom(['Ada']);
    const page = await visit(room.address());
    await page.getByLabel('Key or sign-in link').fill('not-a-key');
    await press(page, 'Sign in');
    await expectShown(page, 'This key is unknown or revoked');
    await expectAccessible(page);

    await page.getByLabel('Key or sign-in link').fill(await room.linkOf('Ada'));
    await press(page, 'Sign in');
    await expectBoard(page, { Ada: 100 });
    await page.reload();
    await page.getByLabel('Signed in as Ada').click();
    await press(page, 'Sign out');
    await press(page.getByRole('dialog'), 'Sign out');
    await page.reload();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
    expect(JSON.stringify(await page.evaluate('[{ ...localStorage }, { ...sessionStorage }]'))).not.toContain(
      'key',
    );
  });

  it('takes the key out of the address, and leads back to sign-in once it is revoked', async () => {
    const room = await newClassroom(['Ada']);
    const page = await visit(await room.linkOf('Ada'));
    await expectShown(page, /^Live$/);
    expect(page.url()).not.toContain('key');

    const [key] = (await room.league.keys()).items;
    await room.league.revokeKey(key!.id);
    await expectShown(page, 'That key was revoked');
  });

  it('signs nobody out for a damaged link, and signs out every tab that holds the key', async () => {
    const room = await newClassroom(['Ada']);
    const link = await room.linkOf('Ada');
    const first = await room.asOrganiser();
    const [second, pupil] = [await first.context().newPage(), await first.context().newPage()];
    await second.goto(link.slice(0, -5));
    await expectShown(second, 'That sign-in link is damaged');
    await press(second, 'Go on without it');
    await second.getByLabel('Signed in as Admin').waitFor();
    await pupil.goto(link);
    await pupil.getByLabel('Signed in as Ada').waitFor();

    await second.getByLabel('Signed in as Admin').click();
    await press(second, 'Sign out');
    await first.getByRole('heading', { name: 'Sign in' }).waitFor();
    await pupil.reload();
    await pupil.getByLabel('Signed in as Ada').waitFor();
  });

  it('does not let a player’s link act as another player', async () => {
    const room = await newClassroom(['Ada', 'Bo']);
    const game = await room.league.placeBid({
      kind: 'rock-paper-scissors',
      playerId: room.idOf('Bo'),
      bid: 50,
    });
    const page = await room.asPlayer('Ada', `games/${game.id}`);
    // As an organiser would have left it on a shared computer.
    await page.evaluate(`localStorage['playledger:playing-as:${room.league.slug}'] = '${room.idOf('Bo')}'`);
    await page.reload();

    await expectShown(page, 'Waiting for Bo');
    await page.keyboard.press('r');
    await expectTexts(page.getByRole('region', { name: 'Rock-Paper-Scissors' }).getByRole('button'), []);
    await expectTexts(page.getByRole('navigation').getByRole('link'), ['Board', 'Play', 'History', 'Audit']);
    await page.goto(room.address('organise'));
    await expectShown(page, 'You need a key that may organise');

    await page.route('**/games', (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), playerId: room.idOf('Bo') } }),
    );
    await press(page, 'Play');
    await press(page, /Code Break/);
    await expectShown(page, /may act only for its own player/);
    expect((await room.league.games()).items).toMatchObject([{ id: game.id, moves: [] }]);
  });
});
