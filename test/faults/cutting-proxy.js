import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** The last byte of PostgreSQL's ReadyForQuery, outside a transaction. */
const IDLE = 'I'.charCodeAt(0);
/** The actor's cell in a packed row of events. */
const KEYED_EVENT = '\x1fkey:';

/** A loopback relay to PostgreSQL that can cut a connection at the moment of a commit. */
export async function startCuttingProxy(databasePort) {
  let order;
  const server = createServer({ noDelay: true }, (instance) => {
    const database = connect({ host: '127.0.0.1', port: databasePort, noDelay: true });
    let [inTransaction, withholding] = [false, false];
    database.on('error', () => undefined).on('close', () => instance.destroy());
    instance.on('error', () => undefined).on('close', () => database.end());

    instance.on('data', (bytes) => {
      database.write(bytes);
      if (!order || !bytes.includes(inTransaction ? 'COMMIT\0' : KEYED_EVENT)) return;
      withholding = true;
      if (order.when === 'sent') instance.destroy();
      order.done();
      order = undefined;
    });
    database.on('data', (bytes) => {
      inTransaction = bytes.at(-1) !== IDLE;
      if (withholding) instance.destroy();
      else instance.write(bytes);
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    port: server.address().port,
    /** Cuts the next commit once it is `sent`, or once it is `answered`. The instance never sees the answer. */
    cut: (when) => new Promise((done) => (order = { when, done })),
    close: () => void server.close(),
  };
}
