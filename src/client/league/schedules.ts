import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import { type LeagueCalls, segment, type Written } from './calls.js';

/** The snapshots that the service takes by itself. */
export class SchedulesClient {
  constructor(private readonly calls: LeagueCalls) {}

  create(schedule: Api.ScheduleDto, options?: CallOptions): Written<Api.Schedule> {
    return this.calls.write('POST', '/schedules', schedule, options);
  }

  /** The next to come is the first. */
  list(): Promise<{ items: Api.Schedule[] }> {
    return this.calls.read('/schedules');
  }

  /** Its snapshots stay. */
  end(label: string, options?: CallOptions): Written {
    return this.calls.write('DELETE', `/schedules/${segment(label)}`, undefined, options);
  }
}
