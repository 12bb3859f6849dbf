/** Every reason for which a request is declined, with the HTTP status that says so. */
export const STATUS_OF = {
  'invalid-request': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  'league-not-found': 404,
  'player-not-found': 404,
  'game-not-found': 404,
  'key-not-found': 404,
  'snapshot-not-found': 404,
  'invitation-not-found': 404,
  'board-not-found': 404,
  'score-not-found': 404,
  'season-not-found': 404,
  'tournament-not-found': 404,
  'absence-not-found': 404,
  'schedule-not-found': 404,
  'webhook-not-found': 404,
  'no-winner': 404,
  'board-exists': 409,
  'board-closed': 409,
  'season-exists': 409,
  'schedule-exists': 409,
  'tournament-exists': 409,
  'tournament-closed': 409,
  'wrong-format': 409,
  'round-begun': 409,
  'round-not-complete': 409,
  'already-entered': 409,
  'not-entered': 409,
  'not-paired': 409,
  'not-invited': 409,
  'game-not-offered': 409,
  'no-top-up': 409,
  'league-exists': 409,
  'player-exists': 409,
  'player-banned': 409,
  'not-banned': 409,
  'external-id-exists': 409,
  'snapshot-exists': 409,
  'not-enough-points': 409,
  'game-over': 409,
  'game-full': 409,
  'not-your-turn': 409,
  'stale-turn': 409,
  'already-seated': 409,
  'not-seated': 409,
  'wrong-game': 409,
  'not-voidable': 409,
  'league-closed': 409,
  'league-open': 409,
  'rules-missing': 409,
  'history-changed': 409,
  'too-large': 413,
  'illegal-move': 422,
  'invalid-guess': 422,
  'letters-not-in-rack': 422,
  'not-a-word': 422,
  'invalid-file': 422,
  'limit-exceeded': 422,
  'idempotency-key-reused': 422,
  'rate-limited': 429,
  unavailable: 503,
};

export type RefusalCode = keyof typeof STATUS_OF;

export interface FieldError {
  field: string;
  message: string;
}

export interface LineError {
  line: number;
  message: string;
}

/** A request that was understood and declined. The message says what was wrong and what to do. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly errors?: FieldError[] | LineError[],
    /** Further members of the problem. */
    readonly more?: object,
  ) {
    super(message);
  }
}

/** Its answer's `Retry-After` says when the limit ends. */
export class RateLimited extends Refusal {
  constructor(
    message: string,
    readonly waitSeconds: number,
  ) {
    super('rate-limited', message);
  }
}

export function invalidField(field: string, message: string): Refusal {
  return new Refusal('invalid-request', message, [{ field, message }]);
}
