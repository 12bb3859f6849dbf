import {
  applyDecorators,
  Delete,
  Get,
  HttpCode,
  Patch,
  Post,
  SetMetadata,
  UseInterceptors,
} from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiParam, ApiResponse } from '@nestjs/swagger';
import { LIMITS } from '../rules/limits.js';
import type { RefusalCode } from '../rules/refusal.js';
import { NDJSON } from './downloads.js';
import { describeProblem, PROBLEM_TYPE, STATUS_OF } from './problem.js';
import { READ, ReadsInterceptor, type ReadSpec } from './reads.interceptor.js';
import { ref, type Schema } from './schemas.js';

/** What a route asks of its caller. */
export const NEEDS = {
  nothing: 'Needs no key.',
  'maybe-key': 'Needs no key, and shows more with one.',
  'any-key': 'For any key.',
  read: 'For any key of the league, and for anybody if the league is public.',
  play: 'For organisers, and for players as themselves.',
  score: 'For organisers and scorers.',
  report: 'For organisers and scorers, and for players as themselves.',
  inspect: 'For organisers and auditors.',
  organise: 'For organisers.',
  admin: 'For the admin.',
};
export type Need = keyof typeof NEEDS;
export const NEED = 'playledger:need';

export const LEAGUE_PATH = '/v1/leagues/:slug';

const METHODS = { GET: Get, POST: Post, PATCH: Patch, DELETE: Delete };

export interface RouteSpec extends ReadSpec {
  summary: string;
  need: Need;
  /** The schema of a JSON answer, and an example for each other content type. */
  answer: { json?: Schema; examples?: Record<string, string> };
  status?: number;
  /** It writes to the ledger, and so takes an Idempotency-Key. */
  writes?: boolean;
  /** A caller that accepts NDJSON gets lines of progress before the answer. */
  reportsProgress?: boolean;
  /** It may wait, and so takes its own turns at reading. */
  waits?: boolean;
  /** Beyond those that any such route can give. */
  refusals?: RefusalCode[];
}

function refusalsOf(method: string, path: string, { need, writes, refusals = [] }: RouteSpec): RefusalCode[] {
  const codes: RefusalCode[] = ['invalid-request', 'unavailable', ...refusals];
  if (need !== 'nothing') codes.push('unauthenticated', 'forbidden', 'rate-limited');
  if (path.includes(':slug')) codes.push('league-not-found');
  if (method !== 'GET') codes.push('too-large');
  if (writes) codes.push('idempotency-key-reused');
  return codes;
}

function problemResponses(codes: RefusalCode[]): MethodDecorator[] {
  return [...new Set(codes.map((code) => STATUS_OF[code]))].map((status) => {
    const own = codes.filter((code) => STATUS_OF[code] === status);
    const examples = own.map(
      (code) => [code, { value: describeProblem(code, 'What was wrong, and what to do.') }] as const,
    );
    const content = { [PROBLEM_TYPE]: { schema: ref('Problem'), examples: Object.fromEntries(examples) } };
    return ApiResponse({ status, description: own.join(', '), content });
  });
}

function answerResponse(status: number, { answer, summary, reportsProgress }: RouteSpec): MethodDecorator {
  const { json, examples = {} } = answer;
  const texts = Object.entries(examples).map(
    ([type, example]) => [type, { schema: { type: 'string' }, example }] as const,
  );
  const content = {
    ...Object.fromEntries(texts),
    ...(json && { 'application/json': { schema: json, example: json.example } }),
  };
  const progress = { [NDJSON]: { example: '{"progress":{"done":1000,"total":2400}}\n{"report":{…}}\n' } };
  return ApiResponse({
    status,
    description: summary,
    content: { ...content, ...(reportsProgress && progress) },
  });
}

const IDEMPOTENCY_HEADER = ApiHeader({
  name: 'Idempotency-Key',
  required: false,
  description:
    'A repeat with the same key acts once, and gets the first answer with `Idempotent-Replayed: true`.',
  schema: { type: 'string', maxLength: LIMITS.idempotencyKeyCharacters },
});

/** One declaration gives a route its path, who may call it, and its entry in the OpenAPI document. */
export function Route(method: keyof typeof METHODS, path: string, spec: RouteSpec): MethodDecorator {
  const status = spec.status ?? (method === 'POST' ? 201 : 200);
  const keyless = ['nothing', 'maybe-key', 'read'].includes(spec.need);
  const security: Record<string, string[]>[] = spec.need === 'nothing' ? [] : [{ bearer: [] }];
  if (keyless) security.push({});
  // Files and streams take shares of their own, and /health must answer whatever else is waiting.
  const isRead = method === 'GET' && spec.need !== 'nothing' && !spec.answer.examples && !spec.waits;
  return applyDecorators(
    METHODS[method](path),
    HttpCode(status),
    SetMetadata(NEED, spec.need),
    ...(isRead ? [READ(spec), UseInterceptors(ReadsInterceptor)] : []),
    ApiOperation({ summary: spec.summary, description: NEEDS[spec.need], security }),
    answerResponse(status, spec),
    ...problemResponses(refusalsOf(method, path, spec)),
    ...(path.includes(':slug') ? [ApiParam({ name: 'slug', type: 'string', example: 'main' })] : []),
    ...(path.includes(':id') ? [ApiParam({ name: 'id', type: 'string', format: 'uuid' })] : []),
    ...(path.includes(':label') ? [ApiParam({ name: 'label', type: 'string', example: 'spring' })] : []),
    ...(path.includes(':kind') ? [ApiParam({ name: 'kind', type: 'string', example: 'code-break' })] : []),
    ...(spec.writes ? [IDEMPOTENCY_HEADER] : []),
  );
}
