import type { BrowserContextOptions, Page } from 'playwright-core';
import type { NewLeague } from '../../../src/client/index.js';
import { expect } from '@jest/globals';
import { eventually, visit } from '../../support/browser.js';
import { ADMIN_KEY, useService } from '../../support/service.js';

export const service = useService();

/** A league with these players, and ways to open its page in a new browser as each kind of person. */
export async function newClassroom(names: string[], settings?: Partial<NewLeague>, host = service) {
  const league = await host.newLeague(settings);
  const ids = new Map<string, string>();
  for (const name of names) ids.set(name, (await league.addPlayer(name)).id);

  const idOf = (name: string) => ids.get(name)!;
  const keyOf = async (name: string) => (await league.issueKey({ role: 'player', playerId: idOf(name) })).key;
  const address = (path = '') => `${host.url}/#/${league.slug}${/^\w/.test(path) ? '/' : ''}${path}`;

  async function signIn(key: string | undefined, path?: string, options?: BrowserContextOptions) {
    const page = await visit(`${host.url}/#key=${key}`, options);
    await page.getByLabel(/^Signed in as/).waitFor();
    await page.goto(address(path));
    await page.getByRole('banner').getByText(league.slug, { exact: true }).waitFor();
    return page;
  }

  return {
    league,
    idOf,
    seedSource: host.seedSource,
    address,
    linkOf: async (name: string) => `${host.url}/#key=${await keyOf(name)}`,
    correct: (name: string, delta: number) => league.correctPoints(idOf(name), { delta, note: 'Homework' }),
    asOrganiser: (path?: string, options?: BrowserContextOptions) => signIn(ADMIN_KEY, path, options),
    asAuditor: async (path?: string) => signIn((await league.issueKey({ role: 'auditor' })).key, path),
    asPlayer: async (name: string, path?: string, options?: BrowserContextOptions) =>
      signIn(await keyOf(name), path, options),
  };
}

/** The rows of the leaderboard, in order, as names and points. */
export function expectBoard(page: Page, board: Record<string, number>) {
  const cells = page.getByRole('table', { name: 'Leaderboard' }).locator('.name, .points');
  return eventually(async () =>
    expect(await cells.allTextContents()).toEqual(Object.entries(board).flat().map(String)),
  );
}
