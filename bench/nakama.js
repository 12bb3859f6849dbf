import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { freePort } from '../scripts/postgres.js';
import { Server } from './contenders.js';
import { postmastersOf } from './processor-time.js';

const SERVER_KEY = 'bench';
const START_TRIES = 600;

/** Only its server's own code can make a board. This one keeps the highest score, and has ranks. */
const boardModule = (board) =>
  `require("nakama").leaderboard_create("${board}", false, "desc", "best", nil, {}, true)\n`;

/** The program that `NAKAMA` names, on loopback and with no telemetry. Each player writes with their own session. */
export class Nakama extends Server {
  static async start(program, { DATABASE_URL }, scratch, board) {
    const folder = join(scratch, 'nakama');
    mkdirSync(join(folder, 'modules'), { recursive: true });
    writeFileSync(join(folder, 'modules', 'board.lua'), boardModule(board));
    const options = {
      cwd: folder,
      env: { ...process.env, NAKAMA_TELEMETRY: '0' },
      stdio: ['ignore', 'ignore', 'inherit'],
    };
    const database = ['--database.address', DATABASE_URL.replace('postgres://', '')];
    const migrated = spawnSync(program, ['migrate', 'up', ...database], options);
    if (migrated.status !== 0)
      throw new Error(`${program} did not migrate. NAKAMA must name Nakama's program.`, {
        cause: migrated.error,
      });

    const port = await freePort();
    const settings = {
      data_dir: folder,
      'logger.level': 'error',
      'socket.address': '127.0.0.1',
      'socket.port': port,
      'socket.server_key': SERVER_KEY,
      'console.address': '127.0.0.1',
      'console.port': await freePort(),
      'session.token_expiry_sec': 86_400,
      'session.refresh_token_expiry_sec': 172_800,
    };
    const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const nakama = new Nakama().adopt(spawn(program, [...database, ...flags], options));
    nakama.url = `http://127.0.0.1:${port}`;
    nakama.postmasters = await postmastersOf(DATABASE_URL);
    nakama.path = `/v2/leaderboard/${board}`;
    const isUp = () =>
      fetch(`${nakama.url}/healthcheck`).then(
        ({ ok }) => ok,
        () => false,
      );
    for (let tries = 1; !(await isUp()); tries++) {
      if (tries === START_TRIES || nakama.child.exitCode !== null)
        throw new Error(`${program} did not start.`);
      await setTimeout(100);
    }
    return nakama;
  }

  /** Registers the players, and gives the requests that bench/scores.js sends. */
  async requestsFor(players) {
    const sessions = await pLimit(16).map(Array.from({ length: players }), async (_, n) => {
      const response = await fetch(
        `${this.url}/v2/account/authenticate/custom?create=true&username=player${n}`,
        {
          method: 'POST',
          headers: { authorization: `Basic ${btoa(`${SERVER_KEY}:`)}` },
          body: JSON.stringify({ id: `player-${n}` }),
        },
      );
      const { token } = await response.json();
      return { token, id: JSON.parse(Buffer.from(token.split('.')[1], 'base64url')).uid };
    });
    return {
      score: (n, value) => ['POST', this.path, sessions[n].token, { score: String(value) }],
      around: (n) => ['GET', `${this.path}/owner/${sessions[n].id}?limit=11`, sessions[n].token],
      top: (n) => ['GET', `${this.path}?limit=50`, sessions[n].token],
    };
  }
}
