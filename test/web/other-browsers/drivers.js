// Playwright drives only its own builds of Firefox and WebKit, so Debian's are driven by the protocols that they speak.
// Each driver gives open(url), evaluate(expression), click(xpath) and close(), and saves downloads in `folder`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { until } from '../../faults/waiting.js';

export async function firefox(folder) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX || '/usr/bin/firefox-esr',
    timeout: 120_000,
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': folder,
      'network.proxy.type': 0,
    },
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: (xpath) => page.click(`xpath/${xpath}`),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function webkit(folder) {
  const [port, home] = [await freePort(), join(folder, 'home')];
  mkdirSync(home);
  writeFileSync(join(home, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${folder}"\n`);
  const driver = spawn('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    env: { ...process.env, HOME: home, XDG_CONFIG_HOME: home },
    detached: true,
    stdio: 'ignore',
  });
  const ask = async (method, path, json) => {
    const answer = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: json && JSON.stringify(json),
    });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const stop = () => process.kill(-driver.pid);
  try {
    await until('WebKitWebDriver', () => ask('GET', '/status').catch(() => undefined), {
      limitMs: 60_000,
      pauseMs: 200,
    });
    const session = `/session/${(await ask('POST', '/session', { capabilities: {} })).sessionId}`;
    return {
      open: (url) => ask('POST', `${session}/url`, { url }),
      evaluate: (expression) =>
        ask('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      async click(xpath) {
        const [element] = Object.values(
          await ask('POST', `${session}/element`, { using: 'xpath', value: xpath }),
        );
        await ask('POST', `${session}/element/${element}/click`, {});
      },
      close: () => ask('DELETE', session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
