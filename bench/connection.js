import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';

const HEAD_END = '\r\n\r\n';

/** Nothing until all of it has come. An answer that gives no length comes in chunks. */
function wholeBody(head, bytes) {
  const length = /content-length: (\d+)/i.exec(head)?.[1];
  if (length !== undefined) return bytes.length < Number(length) ? undefined : bytes;
  const chunks = [];
  for (let at = 0, size; size !== 0;) {
    const start = bytes.indexOf('\r\n', at) + 2;
    size = parseInt(bytes.toString('latin1', at, start), 16);
    at = start + size + 2;
    if (!(at <= bytes.length)) return undefined;
    chunks.push(bytes.subarray(start, start + size));
  }
  return Buffer.concat(chunks);
}

/** One keep-alive HTTP connection. Far lighter than fetch, which would take CPU from what is being measured. */
export class Connection {
  #socket;
  #received = Buffer.alloc(0);
  #waiting;

  static async open(url) {
    const connection = new Connection();
    connection.#socket = connect({ host: '127.0.0.1', port: new URL(url).port, noDelay: true })
      .on('data', (bytes) => connection.#receive(bytes))
      .on('error', () => undefined)
      .on('close', () => connection.#waiting?.reject(new Error('The connection closed.')));
    await once(connection.#socket, 'connect');
    return connection;
  }

  /** The answer's JSON. Any answer but a success fails the benchmark. */
  send(method, path, key, json, idempotencyKey = randomUUID()) {
    let request = `${method} ${path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer ${key}\r\n`;
    const body = json ? JSON.stringify(json) : '';
    if (json) {
      request += `content-type: application/json\r\nidempotency-key: ${idempotencyKey}\r\ncontent-length: ${body.length}\r\n`;
    }
    this.#socket.write(`${request}\r\n${body}`);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  close() {
    this.#socket.destroy();
  }

  #receive(bytes) {
    const received = (this.#received =
      this.#received.length > 0 ? Buffer.concat([this.#received, bytes]) : bytes);
    const headEnd = received.indexOf(HEAD_END);
    if (headEnd === -1) return;
    const head = received.toString('latin1', 0, headEnd);
    const body = wholeBody(head, received.subarray(headEnd + HEAD_END.length))?.toString();
    if (body === undefined) return;

    const { resolve, reject } = this.#waiting;
    [this.#received, this.#waiting] = [Buffer.alloc(0), undefined];
    if (head.startsWith('HTTP/1.1 20')) resolve(JSON.parse(body));
    else reject(new Error(`${head.split('\r\n')[0]}: ${body}`));
  }
}
