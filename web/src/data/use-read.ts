import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { useContext } from 'preact/hooks';
import { LeagueContext } from './league.js';
import { noteWrite, reads } from './reads.js';
import type { Trigger } from './triggers.js';

export interface Read<T> {
  data?: T;
  error?: unknown;
  /** The data answers earlier inputs, and the new answer is on its way. */
  stale: boolean;
  reload: () => void;
  /** Shows what a write answered, at its receipt's position, in place of reading it. */
  put: (data: T, position?: number) => void;
}

type Input = string | number | boolean | null | undefined;

/** Before so many failures, it is only slow. */
const FAILURES_TO_TELL = 3;

/**
 * Reads again when the inputs change, when `refreshOn` says so, and until the service answers. Screens that
 * give the same name and inputs in one league share one answer, so `inputs` must hold all that `load` rests on.
 */
export function useRead<T>(
  name: string,
  load: () => Promise<T>,
  inputs: Input[],
  refreshOn?: Trigger,
): Read<T> {
  const queryKey = [useContext(LeagueContext)?.league.slug, name, ...inputs];
  const queryFn = async (): Promise<{ answer: T }> => ({ answer: await load() });
  const query = useQuery(
    { queryKey, queryFn, meta: { refreshOn }, placeholderData: keepPreviousData },
    reads,
  );
  const { data, error, failureCount, failureReason, isPlaceholderData } = query;
  const stale = data === undefined || isPlaceholderData;
  // While the service is away, what was last read is more use than an error.
  const failure = error ?? (stale && failureCount >= FAILURES_TO_TELL ? failureReason : null);
  return {
    data: failure ? undefined : data?.answer,
    error: failure ?? undefined,
    stale: stale && !failure,
    reload: () => void reads.cancelQueries({ queryKey, exact: true }).then(() => query.refetch()),
    put(answer, position) {
      void reads.cancelQueries({ queryKey, exact: true });
      reads.setQueryData(queryKey, { answer });
      for (const shown of reads.getQueryCache().findAll({ queryKey, exact: true }))
        noteWrite(shown, position);
    },
  };
}
