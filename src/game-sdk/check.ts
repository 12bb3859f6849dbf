import { inspect, isDeepStrictEqual } from 'node:util';
import { isNativeError } from 'node:util/types';
import { runInNewContext } from 'node:vm';
import type { JsonObject } from '../domain/fields.js';
import { GameFailure, LimitPassed, type Rules } from '../domain/games/game-definition.js';
import { ownGames } from '../domain/games/own-games.js';
import { Refusal } from '../domain/refusal.js';
import { aroundEachCall, wasStopped, withinSize } from '../verifier/module-limits.js';
import { outsideChanceIn } from './outside-chance.js';
import { type PlayOptions, RandomPlay } from './random-play.js';

export interface CheckOptions extends Partial<PlayOptions> {
  /** How many games to play: 100. */
  plays?: number;
  /** After how many moves a game counts as endless: 2,000. */
  moves?: number;
  /** After how long one game counts as caught in a loop: a minute. */
  timeoutMs?: number;
  /** What to call the module in messages. */
  source?: string;
}

export interface GameFault {
  code: 'never-ends' | 'not-repeatable' | 'throws' | 'too-slow' | 'too-large' | 'stuck';
  message: string;
  /** What the game threw. */
  cause?: unknown;
  /** The number of the game that showed it, from 1, and its moves until then. One with no `move` is a resignation. */
  play: number;
  seats: number;
  moves: { seat: number; move?: JsonObject }[];
}

export interface GameReport {
  kind: string;
  rules: number;
  /** The games that showed no fault, and the most moves in one of them. */
  played: number;
  longest: number;
  /** The first one found, which ends the check. */
  fault?: GameFault;
}

type Finding = Pick<GameFault, 'code' | 'message' | 'cause'>;

const KEEP_IT_IN_THE_STATE = 'Keep all that changes in the state, and take chance from random(n).';

function findingOf(error: unknown): Finding {
  if (error instanceof Refusal)
    return { code: 'stuck', message: `The game could not go on: ${error.message}` };
  if (error instanceof LimitPassed) {
    return error.limit === 'time'
      ? { code: 'too-slow', message: `${error.message} Look for an endless loop.` }
      : { code: 'too-large', message: `${error.message} Keep only what the rules need.` };
  }
  if (!(error instanceof GameFailure)) return { code: 'throws', message: String(error), cause: error };
  const { message, cause } = error;
  const thrown = isNativeError(cause) ? String(cause) : inspect(cause);
  return { code: 'throws', message: 'cause' in error ? `${message} ${thrown}` : message, cause };
}

/** Another game moves meanwhile, as it would in a service, so that what a module keeps for itself shows. */
function firstDifference(
  steps: readonly object[],
  again: RandomPlay,
  beside: RandomPlay,
): string | undefined {
  const [ours, theirs] = [again.steps(), beside.steps()];
  for (const step of steps) {
    try {
      const repeated: object = ours.next().value ?? {};
      const [part] =
        Object.entries(step).find(
          ([name, value]) => !isDeepStrictEqual(value, (repeated as JsonObject)[name]),
        ) ?? [];
      if (part) return `its ${part} differed after ${again.moves.length} moves`;
    } catch (error) {
      return `it failed (${findingOf(error).message})`;
    }
    try {
      theirs.next();
    } catch {
      // Its own turn to be checked will show that.
    }
  }
  return undefined;
}

function judge(
  play: RandomPlay,
  another: (number: number) => RandomPlay,
  mostMoves: number,
): Finding | undefined {
  const steps = [];
  try {
    for (const step of play.steps()) {
      if (play.moves.length > mostMoves)
        return { code: 'never-ends', message: `It had not ended after ${mostMoves} moves.` };
      steps.push(step);
    }
  } catch (error) {
    return findingOf(error);
  }
  const difference = firstDifference(steps, another(play.number), another(play.number + 1));
  if (difference === undefined) return undefined;
  return {
    code: 'not-repeatable',
    message: `When it was played again, ${difference}. ${KEEP_IT_IN_THE_STATE}`,
  };
}

function checkRules(rules: Rules, options: CheckOptions): GameReport {
  const { plays = 100, moves = 2_000, timeoutMs = 60_000, seed = '', terms, randomMove } = options;
  if (!rules.legalMoves && !randomMove) {
    throw new Error(
      `${rules.kind} has no legalMoves, so the check needs randomMove(view, {seat, random}). Export it from the module.`,
    );
  }
  const another = (number: number): RandomPlay => new RandomPlay(rules, number, { seed, terms, randomMove });
  const limited = aroundEachCall(rules, (hook, call) => withinSize(rules, hook, call()));
  const report = { kind: rules.kind, rules: rules.rules, played: 0, longest: 0 };
  for (; report.played < plays; report.played++) {
    const play = new RandomPlay(limited, report.played + 1, { seed, terms, randomMove }, true);
    let finding: Finding | undefined;
    const use = outsideChanceIn(() => {
      try {
        // Nothing but vm's timeout can stop a loop.
        finding = runInNewContext(
          'work()',
          { work: () => judge(play, another, moves) },
          { timeout: timeoutMs },
        ) as Finding | undefined;
      } catch (error) {
        if (!wasStopped(error)) throw error;
        finding = {
          code: 'never-ends',
          message: `It was still running after ${timeoutMs / 1000} s. Look for an endless loop.`,
        };
      }
    });
    if (use)
      finding = {
        code: 'not-repeatable',
        message: `It uses ${use.message}, which an audit cannot repeat. ${KEEP_IT_IN_THE_STATE}`,
        cause: use,
      };
    if (finding)
      return { ...report, fault: { ...finding, play: play.number, seats: play.seats, moves: play.moves } };
    report.longest = Math.max(report.longest, play.moves.length);
  }
  return report;
}

/**
 * Plays each game of a module's default export at random, and each play twice. The same options give the same
 * plays. It throws if the export is no game at all.
 */
export function checkGame(exported: unknown, options: CheckOptions = {}): GameReport[] {
  return ownGames(exported, options.source ?? 'this module').map((rules) => checkRules(rules, options));
}
