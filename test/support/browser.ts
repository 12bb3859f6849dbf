import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect } from '@jest/globals';
import type { AxeResults } from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const PATIENCE_MS = 30_000;
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The browser takes this name to mean the loopback address, and withholds what it keeps from plain HTTP. */
export const INSECURE_HOST = 'classroom.test';

export const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

const executablePath =
  process.env.CHROMIUM ||
  PROGRAMS.flatMap((name) =>
    (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
  ).find(existsSync);

let browser: Browser;
let faults: string[] = [];

async function launch() {
  if (!executablePath)
    throw new Error('No browser was found. Install Chromium, or set CHROMIUM to its path.');
  browser = await chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
    ],
  });
}

/** Each test in it also fails on a console error, a breach of the page's policy or a request to another host. */
export function describeInBrowser(title: string, tests: () => void) {
  if (!executablePath && !process.env.CI) {
    process.stderr.write(
      `Skipped "${title}": no browser was found. Install Chromium, or set CHROMIUM to its path.\n`,
    );
    return describe.skip(title, tests);
  }
  describe(title, () => {
    beforeAll(launch);
    afterEach(async () => {
      const found = faults;
      faults = [];
      await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
      expect(found).toEqual([]);
    });
    afterAll(() => browser?.close());
    tests();
  });
}

/** Opens an address in a browser of its own, which shares no storage with any other. */
export async function visit(url: string, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ reducedMotion: 'reduce', locale: 'en-GB', ...options });
  const found = faults;
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('weberror', (fault) => found.push(`Uncaught: ${fault.error().stack}`));
  context.on('console', (message) => {
    // Chromium logs each refusal of the API as an error, and the page is there to show those.
    const isRefusal =
      message.text().startsWith('Failed to load resource') && message.location().url.includes('/v1/');
    if (message.type() === 'error' && !isRefusal) found.push(`Console: ${message.text()}`);
  });
  context.on('request', (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol !== 'data:' && origin !== new URL(url).origin) found.push(`Request: ${request.url()}`);
  });
  await context.addInitScript(
    `addEventListener('securitypolicyviolation', (breach) => console.error('Policy:', breach.violatedDirective, breach.blockedURI))`,
  );
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Retries an expectation until the page has caught up with it. */
export async function eventually(expectation: () => Promise<void>) {
  for (const giveUpMs = Date.now() + PATIENCE_MS; ;) {
    try {
      return await expectation();
    } catch (error) {
      if (Date.now() > giveUpMs) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

export function expectTexts(elements: Locator, texts: unknown[]) {
  return eventually(async () => expect(await elements.allTextContents()).toEqual(texts));
}

export function expectShown(page: Page, text: string | RegExp) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export function press(within: Page | Locator, name: string | RegExp) {
  const named = { name, exact: true };
  return within.getByRole('button', named).or(within.getByRole('link', named)).first().click();
}

export async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return readFileSync(await download.path(), 'utf8');
}

/** Fails on any fault that axe calls serious or critical, and on a page wider than its screen. */
export async function expectAccessible(page: Page) {
  await page.getByRole('status', { name: 'Loading' }).first().waitFor({ state: 'detached' });
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(AXE);
  const { violations } = await page.evaluate<AxeResults>('axe.run({ resultTypes: ["violations"] })');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
  ).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(
    page.viewportSize()!.width,
  );
}

export function expectHeadline(page: Page, name: string) {
  return page.getByRole('heading', { name, exact: true }).waitFor();
}
