import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

/** A receiver of one webhook, on loopback. `answer` gives a status, or nothing to hang. */
export class Receiver {
  /** Every request, with whether its signature holds and how it was answered. */
  tries = [];
  connections = 0;
  answer = () => 204;
  #secret = deferred();
  #server = createServer((request, response) =>
    this.#receive(request, response).catch(() => response.destroy()),
  );

  async start() {
    this.#server.on('connection', () => this.connections++);
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.port = this.#server.address().port;
    this.url = `http://127.0.0.1:${this.port}/a-private-path`;
    return this;
  }

  /** The first delivery may come before the answer that holds this. */
  trust(secret) {
    this.#secret.resolve(secret);
  }

  /** The messages that it took, repeats included. */
  get taken() {
    return this.tries.filter(({ status }) => status < 300).map(({ message }) => message);
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #receive(request, response) {
    const body = await text(request);
    const webhook = new Webhook(await this.#secret.promise);
    let isSigned = true;
    try {
      webhook.verify(body, request.headers);
    } catch {
      isSigned = false;
    }
    const status = this.answer(response);
    this.tries.push({ id: request.headers['webhook-id'], body, message: JSON.parse(body), isSigned, status });
    if (status) response.writeHead(status).end(status === 204 ? undefined : 'The body of an answer');
  }
}

function deferred() {
  const made = {};
  made.promise = new Promise((resolve) => (made.resolve = resolve));
  return made;
}
