import { applyDecorators, HttpCode, SetMetadata, type Type, UseInterceptors } from '@nestjs/common';
import { ApiExtension, ApiOperation } from '@nestjs/swagger';
import type { RefusalCode } from '../domain/refusal.js';
import { schemaOf, type Shape } from './answer-fields.js';
import { READ, ReadsInterceptor, type ReadSpec } from './reads.interceptor.js';
import { receipted } from './receipt.dto.js';

/** What a route asks of its caller. */
export const PERMISSIONS = {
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
export type Permission = keyof typeof PERMISSIONS;
export const PERMISSION = 'playledger:need';

export interface OperationSpec extends ReadSpec {
  /** Its JSON. */
  answer?: Shape;
  /** It takes an Idempotency-Key, and answers with this and a receipt, or with a receipt alone. */
  writes?: Type | true;
  /** One for each content type other than JSON. */
  examples?: Record<string, string>;
  /** It answers 200, after lines of progress if the caller accepts NDJSON. */
  reportsProgress?: boolean;
  /** It may wait, and so takes its own turns at reading. */
  waits?: boolean;
  /** Beyond those that any such route can give. */
  refusals?: RefusalCode[];
}

/** Who may call a route, and its entry in the OpenAPI document, which `openapi.ts` completes. */
export function Operation(permission: Permission, summary: string, spec: OperationSpec): MethodDecorator {
  const security: Record<string, string[]>[] = permission === 'nothing' ? [] : [{ bearer: [] }];
  if (['nothing', 'maybe-key', 'read'].includes(permission)) security.push({});
  // Files and streams take shares of their own, and /health must answer whatever else is waiting.
  const isRead =
    permission !== 'nothing' && !(spec.writes ?? spec.reportsProgress ?? spec.examples ?? spec.waits);
  const answer = spec.writes ? receipted(spec.writes === true ? undefined : spec.writes) : spec.answer;
  return applyDecorators(
    SetMetadata(PERMISSION, permission),
    ...(spec.reportsProgress ? [HttpCode(200)] : []),
    ...(isRead ? [READ(spec), UseInterceptors(ReadsInterceptor)] : []),
    ApiOperation({ summary, description: PERMISSIONS[permission], security }),
    ApiExtension('x-spec', { ...spec, permission, json: answer && schemaOf(answer) }),
  );
}
