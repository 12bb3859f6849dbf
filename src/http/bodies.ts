import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LIMITS } from '../domain/limits.js';
import { invalidField, Refusal } from '../domain/refusal.js';

const DEEPEST_NESTING = 4;
const LONE_SURROGATE = /\p{Cs}/u;
/** Routes whose body is a file. They read it themselves, once the caller has been checked. */
const FILE_ROUTE = /\/(imports|gradebooks)$/;
/** Routes that take long lists, of receipts or of games. */
const LONG_BODY_ROUTE = /:slug\/(audits|voids)$/;

/** Refuses what would trip the code that walks a body later, whichever field it is in. */
function checkValue(value: unknown, field: string, depth: number): void {
  if (typeof value === 'string' && LONE_SURROGATE.test(value))
    throw invalidField(field, 'Text must not hold lone surrogates.');
  if (typeof value === 'number' && !Number.isFinite(value))
    throw invalidField(field, 'A number is far too large.');
  if (typeof value !== 'object' || value === null) return;
  if (depth > DEEPEST_NESTING) throw invalidField(field, 'The body is nested too deeply.');
  for (const [name, inner] of Object.entries(value)) {
    if (name === 'constructor' || name === '__proto__' || LONE_SURROGATE.test(name)) {
      throw invalidField(depth === 0 ? name : field, `${JSON.stringify(name.slice(0, 60))} is not a field.`);
    }
    checkValue(inner, depth === 0 ? name : field, depth + 1);
  }
}

function parseJson(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  if (!isUtf8(bytes)) throw invalidField('body', 'The body must be UTF-8.');
  let body: unknown;
  try {
    body = JSON.parse(bytes.toString().replace(/^\ufeff/, ''));
  } catch {
    throw invalidField('body', 'The body is not valid JSON. Check its quotes and commas.');
  }
  checkValue(body, 'body', 0);
  return body;
}

/** The route decides how a body is read, not its Content-Type: `curl -d` works with no header. */
export function parseBodies(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('application/octet-stream', (_request, _stream, done) => done(null));
  fastify.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, bytes: Buffer, done) => {
    let body: unknown;
    try {
      body = parseJson(bytes);
    } catch (error) {
      return done(error as Error);
    }
    done(null, body);
  });
  fastify.addHook('onRoute', (route) => {
    if (LONG_BODY_ROUTE.test(route.url)) route.bodyLimit = LIMITS.auditBodyBytes;
  });
  fastify.addHook('onRequest', ({ raw, method, routeOptions }, _reply, done) => {
    if (method !== 'GET') {
      raw.headers['content-type'] = FILE_ROUTE.test(routeOptions.url ?? '')
        ? 'application/octet-stream'
        : 'application/json';
    }
    done();
  });
}

export async function readFile(request: FastifyRequest, mostBytes: number): Promise<Buffer> {
  const tooLarge = new Refusal(
    'too-large',
    `A file may be at most ${mostBytes / 2 ** 20} MiB. Split it into several.`,
  );
  if (Number(request.headers['content-length']) > mostBytes) throw tooLarge;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of chunksOf(request.raw)) {
      if ((size += chunk.length) > mostBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw invalidField('body', 'The upload broke off. Send the file again.');
  }
  if (size <= mostBytes) return Buffer.concat(chunks);
  request.raw.resume();
  throw tooLarge;
}

function chunksOf(request: IncomingMessage): AsyncIterable<Buffer> {
  // Leaving the loop early must not close the socket, or the caller would never see the refusal.
  return request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
}
