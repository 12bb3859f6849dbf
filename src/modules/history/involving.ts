import { invalidField } from '../../domain/refusal.js';
import { PlayerId } from '../../http/fields.js';

export function Involving(): PropertyDecorator {
  return PlayerId({
    description: "As `playerId`, with the voiding and cancelling of this player's games.",
    optional: true,
  });
}

export function checkOnePlayerFilter({
  playerId,
  involving,
}: {
  playerId?: string;
  involving?: string;
}): void {
  if (involving !== undefined && playerId !== undefined)
    throw invalidField('involving', 'Give involving or playerId, not both.');
}
