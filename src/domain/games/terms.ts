import type { Context } from '../command.js';
import type { JsonObject } from '../fields.js';
import { invalidField, Refusal } from '../refusal.js';
import type { Rules } from './game-definition.js';

/** The game that an opener asks for. */
export interface Offer {
  kind: string;
  /** The latest, unless a replay says. */
  rules?: number;
  bid: number;
  debug: boolean;
  seats?: number;
  nonce?: string;
  terms?: JsonObject;
}

function takesNo({ title }: Rules, field: string): Refusal {
  return invalidField(field, `${title} takes no ${field}. Leave it out.`);
}

function seatsOf(rules: Rules, offer: Offer): number {
  const { min, max } = rules.seats;
  if (max === 1 && offer.seats !== undefined) throw takesNo(rules, 'seats');
  const seats = offer.seats ?? (min === max || min === 1 ? min : 0);
  if (seats >= min && seats <= max) return seats;
  const range =
    min === max ? `has ${min} seats, so seats must be ${min}` : `needs seats, from ${min} to ${max}`;
  throw invalidField('seats', `${rules.title} ${range}.`);
}

function termsOf(rules: Rules, { terms: given = {}, bid }: Offer, seats: number): JsonObject | undefined {
  const [stray] = Object.keys(given);
  if (!rules.terms && stray !== undefined) throw takesNo(rules, stray.slice(0, 60));
  try {
    return rules.terms?.(given, { bid, seats });
  } catch (error) {
    throw error instanceof Refusal && error.code === 'illegal-move'
      ? invalidField('terms', error.message)
      : error;
  }
}

/** What the log is to say of an offer, or why it is refused. */
export function agreedTerms(
  offer: Offer,
  { games, replay }: Pick<Context, 'games' | 'replay'>,
): { rules: number; seats: number; terms?: JsonObject } {
  const { kind, rules: version } = offer;
  const rules = version === undefined ? games.latest(kind) : games.find({ kind, rules: version });
  if (!rules) {
    if (replay && version !== undefined)
      return { rules: version, seats: offer.seats ?? 1, terms: offer.terms };
    throw invalidField('kind', `kind must be one of ${games.offered.map((each) => each.kind).join(', ')}.`);
  }
  const seats = seatsOf(rules, offer);
  const terms = termsOf(rules, offer, seats);
  if (games.isBuiltIn(kind) && seats === 1 && offer.nonce !== undefined) throw takesNo(rules, 'nonce');
  if (seats === 1 && offer.bid < 1) throw invalidField('bid', `A bid on ${rules.title} is at least 1 point.`);
  if (rules.sealed && offer.debug)
    throw invalidField('debug', `${rules.title} has sealed moves, and no debug games.`);
  return { rules: rules.rules, seats, terms };
}
