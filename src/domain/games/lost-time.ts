import type { Game } from '../state.js';

/** A time in which the service could not take a move. */
export interface Outage {
  fromMs: number;
  untilMs: number;
}

/** What a turn has lost, in all, and when it began to. */
export interface LostTime {
  sinceMs: number;
  lostMs: number;
}

/**
 * The time that these outages have taken from a game's present turn, if any. They may overlap. One that began when the
 * turn had run out takes nothing, and each that counts puts off the moment at which it runs out.
 */
export function lostTime(
  { deadlineMs, countedFromMs = 0 }: Pick<Game, 'deadlineMs' | 'countedFromMs'>,
  outages: readonly Outage[],
  nowMs = Infinity,
): LostTime | undefined {
  if (deadlineMs === undefined) return undefined;
  let lost: LostTime | undefined;
  let reachedMs = countedFromMs;
  for (const outage of outages.toSorted((a, b) => a.fromMs - b.fromMs)) {
    const [fromMs, untilMs] = [Math.max(outage.fromMs, reachedMs), Math.min(outage.untilMs, nowMs)];
    if (fromMs >= deadlineMs + (lost?.lostMs ?? 0)) break;
    if (untilMs <= fromMs) continue;
    lost = { sinceMs: lost?.sinceMs ?? fromMs, lostMs: (lost?.lostMs ?? 0) + untilMs - fromMs };
    reachedMs = untilMs;
  }
  return lost;
}
