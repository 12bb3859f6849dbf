export type RefusalCode =
  | 'invalid-request'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'league-not-found'
  | 'player-not-found'
  | 'game-not-found'
  | 'key-not-found'
  | 'snapshot-not-found'
  | 'invitation-not-found'
  | 'board-not-found'
  | 'season-not-found'
  | 'tournament-not-found'
  | 'season-exists'
  | 'tournament-exists'
  | 'tournament-closed'
  | 'already-entered'
  | 'not-entered'
  | 'not-paired'
  | 'not-invited'
  | 'game-not-offered'
  | 'no-top-up'
  | 'no-winner'
  | 'league-exists'
  | 'player-exists'
  | 'external-id-exists'
  | 'snapshot-exists'
  | 'not-enough-points'
  | 'game-over'
  | 'game-full'
  | 'not-your-turn'
  | 'stale-turn'
  | 'already-seated'
  | 'not-seated'
  | 'wrong-game'
  | 'not-voidable'
  | 'league-closed'
  | 'rules-missing'
  | 'history-changed'
  | 'too-large'
  | 'rate-limited'
  | 'unavailable'
  | 'illegal-move'
  | 'invalid-guess'
  | 'letters-not-in-rack'
  | 'not-a-word'
  | 'invalid-file'
  | 'limit-exceeded'
  | 'idempotency-key-reused';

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

export function invalidField(field: string, message: string): Refusal {
  return new Refusal('invalid-request', message, [{ field, message }]);
}
