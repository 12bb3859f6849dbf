import type { TestService } from './service.js';

/** Plain HTTP to one league. A refusal is thrown, with its code. */
export function requestsTo(service: TestService, { slug }: { slug: string }, key?: string | null) {
  const send = async (method: string, path: string, json?: object) => {
    const { status, body, text } = await service.request(method, `/v1/leagues/${slug}${path}`, { json, key });
    if (status >= 400) throw Object.assign(new Error(`${method} ${path}: ${text}`), { code: body.code });
    return body ?? text;
  };
  const get = (path: string, query: Record<string, unknown> = {}) => {
    const given = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    );
    return send('GET', `${path}?${new URLSearchParams(given)}`);
  };
  return { send, get, post: (path: string, json: object) => send('POST', path, json) };
}

/** Moves the clock on to that time of the first year to come. */
export function skipTo(service: TestService, monthAndTime: string) {
  const nowMs = service.clock.nowMs();
  const year = new Date(nowMs).getUTCFullYear() + 1;
  service.clock.skip(Math.ceil((Date.parse(`${year}-${monthAndTime}`) - nowMs) / 1000));
  return year;
}
