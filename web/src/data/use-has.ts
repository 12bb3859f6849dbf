import type { EventType } from '../../../src/client/index.js';
import { useLeague } from './league.js';
import { eventsOfType } from './triggers.js';
import { useRead } from './use-read.js';

/** Whether the league has ever had such an event, so that one which uses none of a feature never sees it. */
export function useHas(type: EventType): boolean {
  const { api } = useLeague();
  return (
    useRead(
      'has',
      async () => (await api.events({ type, limit: 1 })).items.length > 0,
      [type],
      eventsOfType(type),
    ).data ?? false
  );
}
