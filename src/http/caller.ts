import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Actor } from '../domain/event.js';
import { UUID_PATTERN } from '../domain/fields.js';
import { LIMITS, SLUG_PATTERN } from '../domain/limits.js';
import { invalidField, Refusal } from '../domain/refusal.js';
import type { KeyRole, League } from '../domain/state.js';
import type { Head } from '../event-store/heads.js';
import type { CommandContext, Idempotency } from '../event-store/submission.js';
import { canonicalJson } from '../proofs/canonical-json.js';
import { sha256 } from '../proofs/node/hashes.js';

export type Role = 'admin' | KeyRole;

/** Whoever holds a key. */
export interface Caller {
  role: Role;
  actor: Actor;
  /** The admin has none. */
  league?: string;
  playerId?: string;
  externalIds?: true;
  expiresMs?: number;
}

/** A league as the request found it. */
export interface OpenLeague extends Head {
  settings: League;
}

/** A caller's write. */
export interface CallerContext extends CommandContext {
  caller: Caller;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** These are set by the access guard. */
    arrivedMs?: number;
    caller?: Caller;
    league?: OpenLeague;
    /** The body as it came, if external ids in it have been replaced since. */
    sentBody?: unknown;
    /** The players whom its external ids name. */
    about?: string[];
  }
}

const DIGEST_DIGITS = 32;
/** A string of RFC 8941, which is how the IETF's draft writes an Idempotency-Key. */
const QUOTED = /^"((?:[^"\\]|\\["\\])*)"$/;

export function keyRequired(): Refusal {
  return new Refusal('unauthenticated', 'This needs a key. Send it as "Authorization: Bearer KEY".');
}

export function slugOf(request: FastifyRequest): string | undefined {
  return (request.params as { slug?: string }).slug;
}

function digest(text: string): string {
  return sha256(text).slice(0, DIGEST_DIGITS);
}

function unquoted(header: string): string {
  return QUOTED.exec(header)?.[1]?.replace(/\\(.)/g, '$1') ?? header;
}

export function idempotencyOf(
  request: FastifyRequest,
  actor: Actor,
  content?: Uint8Array,
  shortest = 1,
): Idempotency | undefined {
  const header = request.headers['idempotency-key']?.toString();
  if (header === undefined) return undefined;
  const key = unquoted(header);
  if (key.length < shortest || key.length > LIMITS.idempotencyKeyCharacters) {
    throw invalidField(
      'Idempotency-Key',
      `An Idempotency-Key has ${shortest} to ${LIMITS.idempotencyKeyCharacters} characters.`,
    );
  }
  const body = content ? sha256(content) : canonicalJson(request.sentBody ?? request.body ?? {});
  return {
    key: digest(`${actor}\n${key}`),
    request: digest(`${request.method} ${request.url}\n${body}`),
  };
}

/** `content` is the body of a request that is not JSON. */
export function commandContextOf(request: FastifyRequest, content?: Uint8Array): CallerContext {
  const { caller } = request;
  if (!caller) throw keyRequired();
  const { actor } = caller;
  return {
    league: slugOf(request) ?? '',
    actor,
    playerId: caller.playerId,
    caller,
    arrivedMs: request.arrivedMs,
    about: request.about,
    idempotency: idempotencyOf(request, actor, content),
  };
}

function fromRequest(read: (request: FastifyRequest) => unknown): () => ParameterDecorator {
  return createParamDecorator((_, context: ExecutionContext) => read(context.switchToHttp().getRequest()));
}

export const CurrentContext = fromRequest(commandContextOf);
export const CurrentCaller = fromRequest(({ caller }) => caller);
export const CurrentLeague = fromRequest(({ league }) => league);

/** The `{id}` of the path. What is no UUID names nothing. A player's `ext:` id has become one by now. */
export const IdParam = createParamDecorator(
  (kind: 'player' | 'game' | 'key' | 'invitation' | 'webhook', context: ExecutionContext) => {
    const { params } = context.switchToHttp().getRequest<FastifyRequest<{ Params: { id: string } }>>();
    const id = params.id.toLowerCase();
    if (UUID_PATTERN.test(id)) return id;
    throw new Refusal(`${kind}-not-found`, `There is no such ${kind}: its id is a UUID.`);
  },
);

/** The `{label}` of the path. What is no slug names nothing. */
export const SlugParam = createParamDecorator(
  (what: 'season' | 'schedule' | 'tournament', context: ExecutionContext) => {
    const { label } = context
      .switchToHttp()
      .getRequest<FastifyRequest<{ Params: { label: string } }>>().params;
    if (SLUG_PATTERN.test(label)) return label;
    throw new Refusal(`${what}-not-found`, `There is no such ${what}: its name has only a-z, 0-9 and -.`);
  },
);
