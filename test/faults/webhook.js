import { Receiver } from './receiver.js';
import { until } from './waiting.js';

export const WEBHOOK_HOSTS = { PLAYLEDGER_WEBHOOK_HOSTS: '127.0.0.1' };
/** What the receiver does with its nth request. It hangs once, and goes on failing now and then. */
const HANGS_AT = 60;
const FAILS_AT = [20, 21];
const CUTS_AT = 40;
const FAILS_EVERY = 2_000;

/** A webhook for the whole of a league's log, whose receiver fails, hangs and comes back. */
export async function addWebhook(instance, league) {
  const receiver = await new Receiver().start();
  receiver.answer = (response) => {
    const nth = receiver.tries.length + 1;
    if (nth === CUTS_AT) response.destroy();
    if (nth === HANGS_AT || nth === CUTS_AT) return undefined;
    return FAILS_AT.includes(nth) || nth % FAILS_EVERY === 0 ? 503 : 204;
  };
  const { secret, receipt } = await instance.ask('POST', `${league.path}/webhooks`, {
    body: { url: receiver.url, after: 0 },
  });
  receiver.trust(secret);
  league.receipts.push(receipt);
  league.receiver = receiver;
}

/** An event may come again, but none may come before all earlier ones were taken. */
export async function deliveryProblems(receiver, log) {
  const hasLast = () => receiver.taken.some(({ data }) => data.event.position >= log.length);
  await until("the webhook's last event", hasLast, { pauseMs: 250 }).finally(() => receiver.close());
  const ids = new Map();
  const problems = new Set();
  let reached = 0;
  for (const { id, message, isSigned, status } of receiver.tries) {
    const { position, hash } = message.data.event;
    if (!isSigned) problems.add('A delivery has a wrong signature.');
    if (position > reached + 1) problems.add('An event was delivered before an earlier one.');
    if (position <= log.length && log[position - 1].hash !== hash)
      problems.add('A delivery is not in the log.');
    if ((ids.get(position) ?? id) !== id) problems.add('A repeat has another webhook-id.');
    ids.set(position, id);
    if (status === 204) reached = Math.max(reached, position);
  }
  if (new Set(ids.values()).size < ids.size) problems.add('Two events have one webhook-id.');
  return [...problems];
}
