import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * Stands between a service and PostgreSQL, and counts in what PostgreSQL sends. Each round trip ends with its
 * message `Z`, "ready for a query". Citus sends a notice, `N`, for each command that it gives a worker.
 */
export class RoundTripCounter {
  counts = { database: 0, workers: 0 };

  static async before(databaseUrl) {
    const counter = new RoundTripCounter();
    const url = new URL(databaseUrl);
    const target = { host: url.hostname, port: url.port || 5432, noDelay: true };
    counter.server = createServer({ noDelay: true }, (service) => counter.#relay(service, connect(target)));
    await once(counter.server.listen(0, '127.0.0.1'), 'listening');
    url.host = `127.0.0.1:${counter.server.address().port}`;
    url.searchParams.set('options', '-c citus.log_remote_commands=on');
    counter.url = url.href;
    return counter;
  }

  #relay(service, database) {
    let unread = Buffer.alloc(0);
    database.on('data', (bytes) => {
      unread = Buffer.concat([unread, bytes]);
      for (let end; unread.length >= 5 && (end = 1 + unread.readInt32BE(1)) <= unread.length;) {
        const type = String.fromCharCode(unread[0]);
        if (type === 'Z') this.counts.database++;
        if (type === 'N' && unread.subarray(0, end).includes('\0Missuing ')) this.counts.workers++;
        unread = unread.subarray(end);
      }
    });
    service.on('error', () => database.destroy()).pipe(database);
    database.on('error', () => service.destroy()).pipe(service);
  }
}
