import { everyItem, type Snapshot } from '../../../src/client/index.js';
import { collect } from '../data/collect.js';
import { useLeague } from '../data/league.js';
import { eventsOfType } from '../data/triggers.js';
import { type Read, useRead } from '../data/use-read.js';

/** In the order of the boards that they mark. */
export function useSnapshots(): Read<Snapshot[]> {
  const { api } = useLeague();
  return useRead(
    'snapshots',
    async () =>
      (await collect(everyItem((paging) => api.snapshots(paging)))).sort((a, b) => a.position - b.position),
    [],
    eventsOfType('SnapshotTaken'),
  );
}
