import { expect, it } from '@jest/globals';
import type { Page, Request } from 'playwright-core';
import { readsAfterEvent, readsAfterSummary, REST_MS, streamQuery } from '../../../bench/page-model.js';
import { describeInBrowser, eventually, expectHeadline, expectShown, press } from '../../support/browser.js';
import { newClassroom } from './classroom.js';

/** Gives the function that waits for the page to fall quiet, and tells what it has read since it was last asked. */
function watchReads(page: Page) {
  const paths: string[] = [];
  const unanswered = new Set<Request>();
  let answers = 0;
  page.on('response', (response) => (answers += Number(unanswered.delete(response.request()))));
  page.on('requestfailed', (request) => unanswered.delete(request));
  page.on('request', (request) => {
    const [, path] = /\/v1\/leagues\/[^/]+(.*)/.exec(request.url()) ?? [];
    // These come by the clock, and after no one event.
    if (/^\/(checkpoint|consistency)/.test(path ?? '')) return;
    if (path === undefined || request.method() !== 'GET') return;
    paths.push(path);
    unanswered.add(request);
  });
  return async (expected: string[] = []) => {
    await eventually(async () => expect(paths).toEqual(expect.arrayContaining(expected)));
    for (let seen = -1; seen < answers || unanswered.size > 0; await page.waitForTimeout(1.5 * REST_MS))
      seen = answers;
    return new Set(paths.splice(0));
  };
}

describeInBrowser('in a full hall', () => {
  it.each(['play', 'board'])(
    'reads what the benchmark takes it to read, and no more (%s)',
    async (screen) => {
      const { league, idOf, asPlayer, seedSource } = await newClassroom(['Ada', 'Bo']);
      const ada = idOf('Ada');
      const page = await asPlayer('Ada', screen === 'play' ? 'play' : '');
      const reads = watchReads(page);
      const stream = page.waitForRequest((request) => request.url().endsWith(streamQuery(ada).slice(1)));
      await page.reload();
      await (await stream).response();
      await reads();

      async function expectModelAfter<T>(write: () => Promise<T>) {
        const after = (await league.get()).head.position;
        const answer = await write();
        const { items } = await league.events({ after });
        const own = (await league.events({ after, playerId: ada })).items;
        const expected = [
          ...own.flatMap((event) => readsAfterEvent(screen, ada, event)),
          ...readsAfterSummary(screen, { types: items.map(({ type }) => type) }),
        ];
        expect(await reads(expected)).toEqual(new Set(expected));
        return answer;
      }
      seedSource.nextSecrets('216', '216');
      await expectModelAfter(async () => {
        const { id } = await league.placeBid({ kind: 'code-break', playerId: idOf('Bo'), bid: 5 });
        await league.submitGuess(id, { guess: '216', playerId: idOf('Bo') });
      });
      const { id } = await expectModelAfter(() =>
        league.placeBid({ kind: 'code-break', playerId: ada, bid: 5 }),
      );
      for (const guess of ['345', '216'])
        await expectModelAfter(() => league.submitGuess(id, { guess, playerId: ada }));
    },
  );

  it('reads only the list of moves after its own move', async () => {
    const { league, idOf, asPlayer, seedSource } = await newClassroom(['Ada']);
    seedSource.nextSecrets('216');
    const { id } = await league.placeBid({ kind: 'code-break', playerId: idOf('Ada'), bid: 5 });
    const page = await asPlayer('Ada', `games/${id}`);
    const reads = watchReads(page);
    await page.reload();
    await expectHeadline(page, 'Your turn');
    await reads();
    await page.keyboard.type('345\n');
    await expectShown(page, 'Ada guessed 345');
    // Under load the event may overtake the answer, and the game is then read as well.
    const others = [...(await reads())].filter((path) => path !== `/games/${id}`);
    expect(others).toEqual([expect.stringContaining(`/events?gameId=${id}`)]);
  });

  it('follows a stranger’s game while it is watched', async () => {
    const { league, idOf, asPlayer, seedSource } = await newClassroom(['Ada', 'Bo']);
    seedSource.nextSecrets('216');
    const { id } = await league.placeBid({ kind: 'code-break', playerId: idOf('Bo'), bid: 5 });
    const page = await asPlayer('Ada', `games/${id}`);
    for (const guess of ['345', '346']) {
      await league.submitGuess(id, { guess, playerId: idOf('Bo') });
      await expectShown(page, `Bo guessed ${guess}`);
    }
    const stream = page.waitForRequest((request) =>
      request.url().endsWith(streamQuery(idOf('Ada')).slice(1)),
    );
    await press(page, 'Board');
    await stream;
  });
});
