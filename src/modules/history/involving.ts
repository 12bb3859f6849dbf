import { Id } from '../http/fields.js';
import { invalidField } from '../rules/refusal.js';

export function Involving(): PropertyDecorator {
  return Id({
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
