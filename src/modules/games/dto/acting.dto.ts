import { isObject } from '../../../domain/fields.js';
import { LIMITS } from '../../../domain/limits.js';
import { invalidField } from '../../../domain/refusal.js';
import { typed } from '../../../http/answer-fields.js';
import type { Caller } from '../../../http/caller.js';
import { type About, Field, Pattern, PlayerId, unless, WholeNumber } from '../../../http/fields.js';

/** Longer than any rack can grow. */
export const LONGEST_MOVE = 200;

export function OwnJson(about: About): PropertyDecorator {
  const isFit = (value: unknown): boolean =>
    isObject(value) && JSON.stringify(value).length <= LIMITS.moveCharacters;
  const fault = unless(isFit, `must be a JSON object of at most ${LIMITS.moveCharacters} characters`);
  return Field(about, { schema: typed('JsonObject', { type: 'object', additionalProperties: true }), fault });
}

export class ActingDto {
  @PlayerId({ description: "Who acts. A player's key may leave it out.", optional: true })
  playerId?: string;
}

export class SeatDto extends ActingDto {
  @Pattern(/^([0-9a-fA-F]{32})?$/, '32 hex digits', {
    description: 'Between players: 32 random hex digits, which keep the service from picking the deal.',
    optional: true,
  })
  nonce?: string;
}

export class TurnDto extends ActingDto {
  @WholeNumber(0, Number.MAX_SAFE_INTEGER, {
    description: 'The turn that this is meant for. Any other is refused as `stale-turn`.',
    optional: true,
  })
  turn?: number;
}

export function seatTaker({ caller }: { caller?: Caller }, { playerId = caller?.playerId }: SeatDto): string {
  if (playerId === undefined)
    throw invalidField('playerId', "playerId is required, unless the key is a player's.");
  return playerId;
}
