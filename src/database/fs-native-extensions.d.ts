// Version 1.5.0 has no types. It is pinned because 1.6.0 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on the whole file, which lasts until the file is closed. */
  export function tryLock(file: number): boolean;
}
