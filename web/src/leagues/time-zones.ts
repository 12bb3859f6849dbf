import { hasPlainName } from '../../../src/domain/leagues/time-zones.js';

/** Those that the service takes, which are `UTC` and the names of places. Some browsers list others too. */
export function timeZones(): string[] {
  return ['UTC', ...Intl.supportedValuesOf('timeZone').filter(hasPlainName)];
}

/** Nothing, if this device is set to a bare offset or an abbreviation. */
export function deviceTimeZone(): string | undefined {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZones().find((zone) => zone === timeZone);
}
