import { type IncomingMessage, maxHeaderSize, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { ConnectionError, FastifyInstance } from 'fastify';
import { invalidField } from '../domain/refusal.js';
import type { Problem } from './problem.dto.js';
import { describeProblem, PROBLEM_TYPE } from './problem.js';

function withStatus(status: number, problem: Problem): Problem {
  return { ...problem, status, title: STATUS_CODES[status] ?? problem.title };
}

function invalid(status: number, field: string, message: string): Problem {
  return withStatus(status, describeProblem('invalid-request', message, [{ field, message }]));
}

const MALFORMED = invalid(400, 'request', 'This is not valid HTTP/1.1. Check the URL and the headers.');
const UNMET_EXPECTATION = invalid(417, 'Expect', 'Expect can only be 100-continue. Leave it out.');

const BY_ERROR_CODE: Record<string, Problem> = {
  HPE_HEADER_OVERFLOW: withStatus(
    431,
    describeProblem('too-large', `The URL and headers may be at most ${maxHeaderSize} bytes. Shorten them.`),
  ),
  HPE_CHUNK_EXTENSIONS_OVERFLOW: describeProblem(
    'too-large',
    'Chunk extensions are too long. Leave them out.',
  ),
  ERR_HTTP_REQUEST_TIMEOUT: invalid(408, 'request', 'The request took too long to arrive. Send it again.'),
};

function lastAnswer(problem: Problem): { headers: Record<string, string>; body: string } {
  const body = JSON.stringify(problem);
  const headers = {
    'access-control-allow-origin': '*',
    'content-type': PROBLEM_TYPE,
    'content-length': String(Buffer.byteLength(body)),
    connection: 'close',
  };
  return { headers, body };
}

/** Node's parser gave up, so there is no request to reply to: the answer goes straight to the socket. */
export function answerUnreadable(error: ConnectionError, socket: Socket): void {
  // Node's own handler looks here too. Bytes written into an answer under way would pass for part of it.
  const underWay = (socket as { _httpMessage?: ServerResponse | null })._httpMessage?.headersSent;
  if (socket.writable && !underWay) {
    const problem = BY_ERROR_CODE[error.code] ?? MALFORMED;
    const { headers, body } = lastAnswer(problem);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.write(`HTTP/1.1 ${problem.status} ${problem.title}\r\n${lines.join('')}\r\n${body}`);
  }
  socket.destroy();
}

/** Node would refuse these itself, with no body. Its `requireHostHeader` must be off. */
export function checkProtocolHeaders(fastify: FastifyInstance): void {
  fastify.server.on('checkExpectation', (_request: IncomingMessage, response: ServerResponse) => {
    const { headers, body } = lastAnswer(UNMET_EXPECTATION);
    response.writeHead(UNMET_EXPECTATION.status, headers).end(body);
  });
  fastify.addHook('onRequest', ({ raw }, _reply, done) => {
    const lacksHost = raw.headers.host === undefined && raw.httpVersion === '1.1';
    done(lacksHost ? invalidField('Host', 'HTTP/1.1 needs a Host header. Add one.') : undefined);
  });
}
