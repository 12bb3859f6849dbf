import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { sha256 } from '../chain/hashes.js';
import type { Role } from '../client/contract.js';
import type { Head } from '../ledger/heads.js';
import type { Envelope, Idempotency } from '../ledger/submission.js';
import { canonicalJson } from '../proofs/canonical-json.js';
import type { Actor } from '../rules/event.js';
import { UUID_PATTERN } from '../rules/fields.js';
import { LIMITS, SLUG_PATTERN } from '../rules/limits.js';
import { invalidField, Refusal } from '../rules/refusal.js';
import type { League } from '../rules/state.js';

/** Whoever holds a key. */
export interface Caller {
  role: Role;
  actor: Actor;
  /** The admin has none. */
  league?: string;
  playerId?: string;
}

/** A league as the request found it. */
export interface OpenLeague extends Head {
  settings: League;
}

/** A caller's write. */
export interface CallerEnvelope extends Envelope {
  caller: Caller;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** These are set by the access guard. */
    arrivedMs?: number;
    caller?: Caller;
    league?: OpenLeague;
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
  const body = content ? sha256(content) : canonicalJson(request.body ?? {});
  return {
    key: digest(`${actor}\n${key}`),
    formerKey: key === header ? undefined : digest(`${actor}\n${header}`),
    request: digest(`${request.method} ${request.url}\n${body}`),
  };
}

/** `content` is the body of a request that is not JSON. */
export function envelopeOf(request: FastifyRequest, content?: Uint8Array): CallerEnvelope {
  const { caller } = request;
  if (!caller) throw keyRequired();
  const { actor } = caller;
  return {
    league: slugOf(request) ?? '',
    actor,
    playerId: caller.playerId,
    caller,
    arrivedMs: request.arrivedMs,
    idempotency: idempotencyOf(request, actor, content),
  };
}

function fromRequest(read: (request: FastifyRequest) => unknown): () => ParameterDecorator {
  return createParamDecorator((_, context: ExecutionContext) => read(context.switchToHttp().getRequest()));
}

export const TheEnvelope = fromRequest(envelopeOf);
export const TheCaller = fromRequest(({ caller }) => caller);
export const TheLeague = fromRequest(({ league }) => league);

/** The `{id}` of the path. What is no UUID names nothing. */
export const TheId = createParamDecorator(
  (kind: 'player' | 'game' | 'key' | 'invitation', context: ExecutionContext) => {
    const { params } = context.switchToHttp().getRequest<FastifyRequest<{ Params: { id: string } }>>();
    const id = params.id.toLowerCase();
    if (UUID_PATTERN.test(id)) return id;
    throw new Refusal(`${kind}-not-found`, `There is no such ${kind}: its id is a UUID.`);
  },
);

/** The `{label}` or `{kind}` of the path. What is no slug names nothing. */
export const TheSlug = createParamDecorator(
  (what: 'board' | 'season' | 'tournament', context: ExecutionContext) => {
    const { label, kind } = context
      .switchToHttp()
      .getRequest<FastifyRequest<{ Params: { label?: string; kind?: string } }>>().params;
    if (SLUG_PATTERN.test(label ?? kind ?? '')) return label ?? kind;
    throw new Refusal(`${what}-not-found`, `There is no such ${what}: its name has only a-z, 0-9 and -.`);
  },
);
