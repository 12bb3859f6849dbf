import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import type { Page } from 'playwright-core';
import {
  describeInBrowser,
  downloaded,
  eventually,
  expectShown,
  expectTexts,
  press,
} from '../../support/browser.js';
import { expectBoard, newClassroom, service } from './classroom.js';

const expectCards = (page: Page, names: string[]) => expectTexts(page.locator('.link-card .name'), names);
const stored = async (page: Page) =>
  JSON.stringify(await page.evaluate('[{ ...localStorage }, { ...sessionStorage }]'));

describeInBrowser('organising, when things go wrong', () => {
  it('adds links up across a cut and a reload, and keeps only those in force, under today’s names', async () => {
    const room = await newClassroom(['Ada', 'Bo', 'Cy', 'Di']);
    const keysOf = async (name: string) =>
      (await room.league.keys()).items.filter(({ playerId }) => playerId === room.idOf(name));
    const page = await room.asOrganiser('organise/links');
    let cut = true;
    await page.route('**/keys', async (route) => {
      if (!cut || !route.request().postData()?.includes(room.idOf('Di'))) return route.continue();
      await route.fetch();
      await route.abort();
    });
    await press(page, 'Make the links');
    await expectCards(page, ['Ada', 'Bo', 'Cy']);
    await eventually(async () => expect(await keysOf('Di')).toHaveLength(1));

    await page.reload();
    cut = false;
    await eventually(async () => expect(await keysOf('Di')).toEqual([]));
    await press(page, 'Make the links');
    await expectCards(page, ['Ada', 'Bo', 'Cy', 'Di']);

    await room.league.renamePlayer(room.idOf('Ada'), 'Eve');
    await room.league.erasePlayer(room.idOf('Bo'));
    await room.league.revokeKey((await keysOf('Cy'))[0]!.id);
    await expectCards(page, ['Di', 'Eve']);
    const [, ...rows] = parse(await downloaded(page, () => press(page, 'Save as CSV')), { bom: true });
    expect(rows.map(([name]) => name)).toEqual(['Di', 'Eve']);
    expect((await stored(page)).match(/#key=/g)).toHaveLength(2);

    await press(page, 'Make the links');
    await expectCards(page, ['Cy', 'Di', 'Eve']);
    await page.goto(rows[0]![1]!);
    await expectShown(page, '1 new sign-in link that you have not printed or saved');
    await press(page, 'Sign in, and lose them');
    await page.getByLabel('Signed in as Di').waitFor();
    expect(await stored(page)).not.toContain('#key=');
  });

  it('saves only the settings that were edited, and follows the others', async () => {
    const { league, asOrganiser } = await newClassroom([], { public: true });
    const page = await asOrganiser('organise/settings');
    const [length, unit] = [page.getByLabel('Time for a turn'), page.getByLabel('Unit of time')];
    const save = async () => {
      const [request] = await Promise.all([
        page.waitForRequest((sent) => sent.method() === 'PATCH'),
        press(page, 'Save'),
      ]);
      return request.postDataJSON();
    };
    await length.fill('120');
    await unit.selectOption('minutes');
    await league.configure({ public: false });
    await page.getByRole('checkbox', { checked: false }).waitFor();
    expect(await save()).toEqual({ turnSeconds: 7200 });
    await eventually(async () =>
      expect([await length.inputValue(), await unit.inputValue()]).toEqual(['2', 'hour']),
    );
    await page.getByLabel('Starting points').fill('50');
    expect(await save()).toEqual({ startingPoints: 50 });
  });

  it('goes on with a new term that stopped, but takes over no other league, even an empty one', async () => {
    const room = await newClassroom(['Ada'], { startingPoints: 70 });
    const [inUse, next] = [(await newClassroom([])).league.slug, `${room.league.slug}-next`];
    const page = await room.asOrganiser('organise/settings');
    const start = async (slug: string) => {
      await page.getByLabel('Name in addresses').fill(slug);
      await press(page, 'Start the term');
    };
    await press(page, 'Start a new term');
    await start(inUse);
    await expectShown(page, 'A league with this name exists already');

    expect(await service.client().league(inUse).get()).toMatchObject({ players: 0, startingPoints: 100 });

    await page.route(`**/leagues/${room.league.slug}`, (route) =>
      route.request().method() === 'PATCH' ? route.fulfill({ status: 500 }) : route.continue(),
    );
    await start(next);
    await expectShown(page, 'answered 500');
    await page.unrouteAll();
    await page.reload();
    await press(page, 'Start a new term');
    await expectShown(page, `${next} was begun`);
    await press(page, 'Start the term');
    await expectBoard(page, { Ada: 70 });
    await eventually(async () => expect(await room.league.get()).toMatchObject({ closed: true }));
    expect(await service.client().league(next).get()).toMatchObject({ players: 1, startingPoints: 70 });
  });
});
