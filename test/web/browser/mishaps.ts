import type { Locator, Page } from 'playwright-core';

export const IN_DOUBT = 'this may have gone through';

/** The service gets each such write, and the page no answer, until the returned function is called. */
export async function loseAnswers(page: Page, url: RegExp) {
  let isLosing = true;
  await page.route(url, async (route) => {
    if (!isLosing || route.request().method() === 'GET') return route.fallback();
    await route.fetch();
    await route.abort();
  });
  return () => {
    isLosing = false;
  };
}

/** Such requests wait on their way to the service, until the returned function is called. */
export async function holdBack(page: Page, url: RegExp) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(url, (route) => released.then(() => route.fallback()));
  return release;
}

/** Taps where a control is now, as soon as `change` is done. */
export async function tapAfter(
  page: Page,
  control: Locator,
  change: (tap: () => Promise<void>) => Promise<void>,
) {
  await control.click({ trial: true });
  const { x, y, width, height } = (await control.boundingBox())!;
  // A little off the middle, where on a phone each of these controls overlaps the one that follows it.
  const tap = () => page.mouse.click(x + width / 2, y + height / 2 - 14);
  // The half second in which a control settles is held open, so that a slow machine cannot outlast it.
  await page.evaluate(`{
    window.realWait ??= setTimeout;
    window.held = [];
    window.setTimeout = (wake, ms) => (ms === 500 ? void held.push(wake) : realWait(wake, ms));
  }`);
  await change(tap);
  await tap();
  await page.evaluate('window.setTimeout = realWait; held.forEach((wake) => wake())');
}
