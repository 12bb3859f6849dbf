const AREAS = 'Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific';
const PLAIN_NAME = new RegExp(`^(?:UTC$|(?:${AREAS})/)`);

/** `Intl` knows other names, which mislead: `BST` is Dhaka, `EST` has no summer time, and `Etc/GMT+1` is an hour behind. */
export function hasPlainName(timeZone: string): boolean {
  return PLAIN_NAME.test(timeZone);
}

/** Whether a league may be given this zone: `UTC`, or an `Area/City` that is known here. */
export function isTimeZone(timeZone: string): boolean {
  if (!hasPlainName(timeZone)) return false;
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone !== '';
  } catch {
    return false;
  }
}
