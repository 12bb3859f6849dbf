import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { SHARES } from '../dist/src/http/shares.js';
import { ADMIN_KEY, playerFile, Service } from './contenders.js';
import { firstStart } from './first-start.js';

const PLAYERS = { large: 200_000, medium: 20_000 };
const UPLOAD_BYTES = 16 * 2 ** 20;
const STALL_SECONDS = 30;

async function fill(store) {
  const service = await Service.start(store);
  const keys = {};
  for (const [slug, players] of Object.entries(PLAYERS)) {
    await service.client.createLeague({ slug, public: true });
    const league = service.client.league(slug);
    await league.importPlayers(playerFile(0, players, (n) => n % 1_000));
    // Each gives a past board of its own.
    for (let n = 0; n < 32; n++) await league.addPlayer(`Latecomer ${n}`);
    keys[slug] = (await league.issueKey({ role: 'organiser' })).key;
  }
  await service.stop();
  return keys;
}

/** Requests whose answers nobody reads. */
class Stallers {
  #sockets = [];

  constructor(url) {
    this.port = new URL(url).port;
  }

  /** `caller` is a key, or the last number of a keyless address. */
  send(request, caller, { declared = 0, body = '' } = {}) {
    const isKey = typeof caller === 'string';
    const socket = connect({
      host: '127.0.0.1',
      port: this.port,
      localAddress: `127.0.0.${isKey ? 1 : caller}`,
    });
    const key = isKey ? `authorization: Bearer ${caller}\r\n` : '';
    const head = `${request.replace(' ', ' /v1/leagues/')} HTTP/1.1\r\nhost: bench\r\n${key}content-length: ${declared}`;
    socket
      .pause()
      .on('error', () => undefined)
      .write(`${head}\r\n\r\n`);
    socket.write(body);
    this.#sockets.push(socket);
  }

  hangUp() {
    for (const socket of this.#sockets) socket.destroy();
  }
}

async function stallEverything(stallers, keys) {
  const nearlyAll = Buffer.alloc(UPLOAD_BYTES - 1, 'a');
  for (const [slug, players] of Object.entries(PLAYERS)) {
    stallers.send(`POST ${slug}/imports`, keys[slug], { declared: UPLOAD_BYTES, body: nearlyAll });
    for (let n = 0; n < SHARES.transfers.forALeague; n++) {
      stallers.send(`GET ${slug}/archive`, n % 2 ? ADMIN_KEY : keys[slug]);
      stallers.send(`GET ${slug}/export?format=json&at=${players + 2 + n}`, 2 + n);
    }
    for (const key of [ADMIN_KEY, keys[slug]]) stallers.send(`POST ${slug}/audits`, key);
  }
  const slugs = Object.keys(PLAYERS);
  for (let n = 0; n < SHARES.streams.inAll; n++) {
    const slug = slugs[n % 2];
    // The last part of the share is for staff alone.
    const caller = n < SHARES.streams.inAll * 0.75 ? 2 + (n % 200) : keys[slug];
    stallers.send(`GET ${slug}/events/stream?after=${n}`, caller);
    if (n % 100 === 0) await setTimeout(50);
  }
}

export async function memory({ report, newDatabase, scratch }) {
  await firstStart({ report, scratch });
  const stores = { embedded: { PLAYLEDGER_DATA: join(scratch, 'stalled') }, PostgreSQL: await newDatabase() };
  for (const [name, store] of Object.entries(stores)) {
    const keys = await fill(store);
    const service = await Service.start(store);
    const stallers = new Stallers(service.url);
    await stallEverything(stallers, keys);
    await setTimeout(STALL_SECONDS * 1000);
    report.figure(`Peak memory with everything stalled, ${name}`, service.peakMiB, 'MiB', { atMost: 512 });
    stallers.hangUp();
    await service.audit('medium');
    await service.stop();
  }
}
