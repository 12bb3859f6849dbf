import { once } from 'node:events';
import { get } from 'node:http';
import { createParser } from 'eventsource-parser';

/** Opens a live stream, and gives the function that closes it. One that ends by itself fails the benchmark. */
export async function listen(url, { slug, key }, query = '', onMessage = () => undefined) {
  const headers = { authorization: `Bearer ${key}` };
  const request = get(`${url}/v1/leagues/${slug}/events/stream${query}`, { headers, agent: false });
  const [response] = await once(request, 'response');
  if (response.statusCode !== 200) throw new Error(`A stream of ${slug} got ${response.statusCode}.`);
  const parser = createParser({ onEvent: ({ event, data }) => onMessage(event, JSON.parse(data)) });
  const fail = () => {
    throw new Error(`A stream of ${slug} ended.`);
  };
  response.setEncoding('utf8').on('data', parser.feed).on('close', fail);
  return () => response.off('close', fail).destroy();
}
