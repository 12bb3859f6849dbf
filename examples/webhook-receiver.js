// Prints each event that a playledger webhook delivers. It needs `npm install standardwebhooks`.
// WEBHOOK_SECRET=whsec_… node webhook-receiver.js [PORT]
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

const MOST_BYTES = 1_000_000;
const webhook = new Webhook(process.env.WEBHOOK_SECRET);
/** A real receiver stores these together with what it did. */
const handled = new Set();

function handle({ type, data }) {
  console.log(`${type}: ${data.sentence}`);
}

async function statusFor(request) {
  if (!(Number(request.headers['content-length']) <= MOST_BYTES)) return 413;
  let message;
  try {
    // The signature is of the bytes as they came, so check it before parsing them.
    message = webhook.verify(await buffer(request), request.headers);
  } catch {
    return 401;
  }
  const id = request.headers['webhook-id'];
  if (!handled.has(id)) handle(message);
  handled.add(id);
  return 204;
}

createServer(async (request, response) => {
  response.writeHead(await statusFor(request)).end();
}).listen(Number(process.argv[2] ?? 4000), '127.0.0.1');
