import { isObject, isSameJson, type JsonObject } from '../fields.js';
import { LIMITS, SLUG_PATTERN } from '../limits.js';
import { POINTS_BOARD } from '../players/standing.js';
import { RESULTS } from '../state.js';
import { DUEL } from './built-in/duel.js';
import { type GameDefinition, GameFailure, type Match, refuse, type Rules } from './game-definition.js';
import { inOneOrder, jsonFault } from './game-json.js';
import { isFirstKind } from './kinds.js';

const REQUIRED = ['setup', 'play', 'results', 'view'] as const;
const OPTIONAL = [
  'terms',
  'toMove',
  'legalMoves',
  'check',
  'chance',
  'forfeit',
  'describe',
  'secret',
] as const;
const FACTS = ['kind', 'title', 'rules', 'seats', 'sealed'];
const RESERVED_KINDS = [POINTS_BOARD, DUEL];

type Hook = (typeof REQUIRED)[number] | (typeof OPTIONAL)[number];

function isWhole(value: unknown, min: number, max: number): value is number {
  return Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
}

function hooksOf(given: Partial<Record<Hook, unknown>>): Hook[] {
  return [...REQUIRED, ...OPTIONAL.filter((hook) => given[hook] !== undefined)];
}

function faultOf(given: unknown): string | undefined {
  if (!isObject(given)) return 'its default export must be defineGame({…}), or a list of those';
  const { kind, title, rules, seats } = given;
  if (typeof kind !== 'string' || !SLUG_PATTERN.test(kind)) return 'kind must be 1 to 64 of a-z, 0-9 and -';
  if (isFirstKind(kind) || RESERVED_KINDS.includes(kind)) return `the kind ${kind} is taken. Choose another`;
  if (typeof title !== 'string' || !isWhole(title.trim().length, 1, 60))
    return 'title must have 1 to 60 characters';
  if (!isWhole(rules, 1, Number.MAX_SAFE_INTEGER)) return 'rules must be its version, a whole number from 1';
  if (
    !isObject(seats) ||
    !isWhole(seats.min, 1, LIMITS.seats) ||
    !isWhole(seats.max, seats.min, LIMITS.seats)
  ) {
    return `seats must be {min, max}, from 1 to ${LIMITS.seats}`;
  }
  const known: string[] = [...FACTS, ...REQUIRED, ...OPTIONAL];
  const stray = Object.keys(given).find((field) => !known.includes(field));
  if (stray) return `${stray} is no part of a game. The parts are ${known.join(', ')}`;
  const hooks = hooksOf(given);
  const broken = hooks.find((hook) => typeof given[hook] !== 'function');
  if (broken) return `${broken} must be a function`;
  const late = hooks.find((hook) => (given[hook] as object).constructor.name === 'AsyncFunction');
  if (late) return `${late} must not be async`;
  if (given.sealed && !given.legalMoves) return 'a game with sealed moves needs legalMoves';
  return (given.legalMoves ?? given.check)
    ? undefined
    : 'it needs legalMoves or check, to say which moves are allowed';
}

function asJson(value: unknown, mostCharacters: number): unknown {
  const fault = jsonFault(value ?? null, mostCharacters);
  if (fault !== undefined) throw new Error(`What it gives must be ${fault}.`);
  return JSON.parse(JSON.stringify(value ?? null));
}

function expect<T>(value: T, holds: boolean, wanted: string): T {
  if (!holds) throw new Error(`It must give ${wanted}.`);
  return value;
}

const logged = (value: unknown): unknown =>
  expect(asJson(value, LIMITS.moveCharacters), isObject(value), 'an object');
const isState = (value: unknown): unknown =>
  expect(value, value !== undefined && !(value instanceof Promise), 'the state');
const isText = (value: unknown): unknown => expect(value, typeof value === 'string', 'a string');

const isWord = (value: unknown): boolean => RESULTS.includes(value as never);

function placingFault(value: unknown): string | undefined {
  if (!isObject(value)) return '"win", "loss" or "tie" for each seat, or {place, score} for each';
  const { place, score = 0, ...others } = value;
  const [stray] = Object.keys(others);
  if (stray !== undefined) return `only place and score for a seat, and gave ${stray}`;
  if (!isWhole(place, 1, LIMITS.seats))
    return `a whole place from 1 to ${LIMITS.seats}, and gave ${JSON.stringify(place)}`;
  return isWhole(score, -LIMITS.gameScore, LIMITS.gameScore)
    ? undefined
    : `a whole score, at most ${LIMITS.gameScore} above or below 0, and gave ${JSON.stringify(score)}`;
}

function resultsFault(results: unknown[], seats: number): string | undefined {
  if (results.length !== seats)
    return `a list with a result for each of the ${seats} seats, or nothing while the game goes on`;
  return results.every(isWord) ? undefined : results.map(placingFault).find((fault) => fault !== undefined);
}

/** What the ledger takes from each function. */
const TAKEN: Record<Hook, (value: unknown, match: Match) => unknown> = {
  terms: logged,
  setup: (value) => structuredClone(isState(value)),
  play: (value) => structuredClone(isState(value)),
  forfeit: (value) => structuredClone(isState(value)),
  check: (value) => expect(value, value === undefined, 'nothing, and throw refuse(…) to turn a move down'),
  chance: (value) => (value === undefined ? undefined : logged(value)),
  toMove: (value, { seats }) =>
    expect(
      value,
      Array.isArray(value) && value.every((seat) => isWhole(seat, 0, seats - 1)),
      'a list of seats',
    ),
  legalMoves: (value) =>
    expect(
      value,
      Array.isArray(value) && value.length <= LIMITS.legalMoves,
      `a list of at most ${LIMITS.legalMoves} moves`,
    ) && (value as unknown[]).map(logged),
  results(value, { seats }) {
    if (!value) return undefined;
    const each: unknown[] = Array.isArray(value) ? Array.from(value) : [];
    const fault = resultsFault(each, seats);
    return asJson(expect(each, fault === undefined, fault ?? ''), Infinity);
  },
  view: (value) => asJson(value, LIMITS.viewCharacters),
  describe: isText,
  secret: isText,
};

/** The places of the arguments that come from the log: a move, its outcome, or terms. */
const FROM_THE_LOG: Partial<Record<Hook, number[]>> = {
  terms: [0],
  check: [1],
  chance: [1],
  play: [1],
  describe: [0, 1],
};

/** Each call gets copies, so that a game may change its state in place. Functions are passed as they are. */
function copied(argument: unknown): unknown {
  if (!isObject(argument) || typeof argument.draw !== 'function') {
    return typeof argument === 'function' ? argument : structuredClone(argument);
  }
  const { draw, random, ...data } = argument;
  return { ...inOneOrder(data), draw, random };
}

function guarded(definition: GameDefinition, hook: Hook, source: string): (...given: unknown[]) => unknown {
  const mayRefuse = ['terms', 'check'].includes(hook);
  const copy = (argument: unknown, place: number): unknown =>
    FROM_THE_LOG[hook]?.includes(place) ? inOneOrder((argument ?? {}) as JsonObject) : copied(argument);
  return (...given) => {
    try {
      const call = (definition as unknown as Record<Hook, (...given: unknown[]) => unknown>)[hook];
      return TAKEN[hook](call.apply(definition, given.map(copy)), given.at(-1) as Match);
    } catch (cause) {
      // A refusal is known by its name, since the module may have another copy of this package.
      if (mayRefuse && isObject(cause) && cause.name === 'Refusal') throw refuse(String(cause.message));
      throw new GameFailure(`The game ${definition.kind} (${source}) failed in ${hook}.`, { cause });
    }
  };
}

/** A replay checks the logged terms as if the opener had given them, and must come to the same. */
function settledTerms(rules: Rules, source: string): Rules['terms'] {
  const terms = rules.terms?.bind(rules);
  return (
    terms &&
    ((given, opening) => {
      const filled = terms(given, opening);
      const failure = `The game ${rules.kind} (${source}) failed in terms, which must leave its own result as it is.`;
      try {
        if (isSameJson(terms(filled, opening), filled)) return filled;
      } catch (cause) {
        throw new GameFailure(failure, { cause });
      }
      throw new GameFailure(failure);
    })
  );
}

/** The games that a module exports, checked, and held to what the ledger can use. `source` names the module. */
export function ownGames(exported: unknown, source: string): Rules[] {
  const given = [exported].flat();
  return (given.length > 0 ? given : [undefined]).map((each) => {
    const fault = faultOf(each);
    if (fault !== undefined) throw new Error(`Cannot use the game in ${source}: ${fault}.`);
    const definition = each as GameDefinition;
    const rules = {
      ...definition,
      ...Object.fromEntries(hooksOf(definition).map((hook) => [hook, guarded(definition, hook, source)])),
    };
    return { ...rules, terms: settledTerms(rules, source) };
  });
}
