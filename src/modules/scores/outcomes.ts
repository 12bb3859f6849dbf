// The ranks in a run's answer come from the stored counts, and from what the batch has done to them so far.
import { compareMarks } from '../../domain/scores/figures.js';
import { type Entry, type Figure, scoreBoardOf } from '../../domain/scores/records.js';
import { fromUnits } from '../../domain/scores/values.js';
import { changesTo } from '../../domain/tracked-state.js';
import type { Applied } from '../../event-store/submission.js';
import { CachedCounts } from './cached-counts.js';
import type { RunOutcome } from './dto/run.dto.js';
import { forEachShift, readEntriesOf, turnedPlayers } from './entry-changes.js';

interface Moved {
  entry: Entry;
  figure: Figure;
  before?: Figure;
  decimals: number;
  /** How many more entries than in the store are ahead of the figure, and of the one before it. */
  ahead: number;
  aheadBefore: number;
}

function movedByLastCommand({ state, unwritten }: Applied): Moved[] {
  const command = unwritten.at(-1)?.command;
  const own = unwritten.slice(unwritten.findLastIndex((change) => change.command !== command) + 1);
  const moved: Moved[] = [];
  for (const { before, after: entry } of changesTo('entries', own)) {
    if (!entry?.figure) continue;
    const { decimals } = scoreBoardOf(state, entry.board);
    moved.push({ entry, figure: entry.figure, before: before?.figure, decimals, ahead: 0, aheadBefore: 0 });
  }
  return moved;
}

async function outcomeOf(moved: Moved, { copies, stored }: Applied): Promise<RunOutcome> {
  const { entry, figure, before } = moved;
  const counts = copies.copyOf(CachedCounts);
  const change = before ? compareMarks(entry.order, figure, before) : -1;
  const ahead = counts.ahead(entry, figure, stored);
  const [now, earlier] = await Promise.all([
    ahead,
    before && change !== 0 ? counts.ahead(entry, before, stored) : ahead,
  ]);
  const improved = change < 0;
  return {
    board: entry.board,
    period: entry.period || undefined,
    value: fromUnits(figure.value, moved.decimals),
    rank: 1 + now + moved.ahead,
    // A better figure of the player's own is among those ahead of their last one.
    previousRank: before ? 1 + earlier + moved.aheadBefore - Number(improved) : null,
    improved,
  };
}

/** Where the run that was just applied left its player. */
export async function outcomesOf(applied: Applied): Promise<RunOutcome[]> {
  const moved = movedByLastCommand(applied);
  const turned = turnedPlayers(applied.unwritten);
  // The batch goes on while this waits.
  const changes = turned.length > 0 ? [...applied.unwritten] : applied.unwritten;
  const theirs =
    turned.length > 0 ? await Promise.all(turned.map((id) => applied.stored.one(readEntriesOf, id))) : [];
  forEachShift(changes, theirs.flat(), ({ board, period, order, figure }, by) => {
    const own = moved.find(({ entry }) => entry.board === board && entry.period === period);
    if (!own || !figure) return;
    if (compareMarks(order, figure, own.figure) < 0) own.ahead += by;
    if (own.before && compareMarks(order, figure, own.before) < 0) own.aheadBefore += by;
  });
  return Promise.all(moved.map((each) => outcomeOf(each, applied)));
}
