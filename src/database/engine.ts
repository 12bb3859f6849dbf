// PGlite, made to sync and made to own up to a crash. Both lean on its internals, so its version is pinned,
// and test/database fails if either stops working.
import { fsyncSync } from 'node:fs';
import { type Extension, PGlite } from '@electric-sql/pglite';
import { syncPath } from './sync.js';

/** The version of PostgreSQL in PGlite, which opens no other's files. */
export const POSTGRES_MAJOR = '19';

interface Internals {
  NODEFS: {
    stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
    realPath(node: unknown): string;
    tryFSOperation(operation: () => void): void;
  };
  _PostgresMainLoopOnce: () => void;
  _PostgresMainLongJmp: () => void;
  _clear_setitimer: () => void;
}

const SETTINGS = ['wal_sync_method=fsync', 'shared_buffers=16MB', 'min_wal_size=32MB', 'max_wal_size=64MB'];
const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];
/** How an ordinary SQL error leaves PostgreSQL's main loop. */
const SQL_ERROR_STATUS = 100;
const LAST_WORDS = /\b(?:PANIC|FATAL): +(.*)/;

// Past a limit on file size a write must fail, so that the reason is told, and not end the process in silence.
process.on('SIGXFSZ', () => undefined);

/** PGlite's file system has no fsync, so PostgreSQL's calls would do nothing. */
function makeFsyncReal(module: unknown): void {
  const files = (module as Internals).NODEFS;
  files.stream_ops.fsync = ({ nfd, node }) => {
    files.tryFSOperation(() => (nfd === undefined ? syncPath(files.realPath(node)) : fsyncSync(nfd)));
    return 0;
  };
}

/** Only an extension gets to act before PostgreSQL starts, and recovery from a crash must sync too. */
const syncing: Extension = {
  name: 'syncing',
  setup: (_database, options: { preRun: unknown[] }) =>
    Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, makeFsyncReal] } }),
};

/** PGlite swallows a PANIC or a FATAL error and goes on, with PostgreSQL's locks still held, until it hangs. */
function stopAtCrash(database: PGlite, crashed: (cause: unknown) => Error): void {
  const module = database.Module as unknown as Internals;
  const step = module._PostgresMainLoopOnce;
  const exchange = database.execProtocolStream.bind(database);
  let crash: Error | undefined;
  const checkAlive = (): void => {
    if (crash) throw crash;
  };

  module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status === SQL_ERROR_STATUS) throw error;
      crash ??= crashed(error);
      // The only way out of PGlite's loop is through its handler of SQL errors.
      module._PostgresMainLongJmp = checkAlive;
      throw Object.assign(new Error('PostgreSQL has crashed.'), { status: SQL_ERROR_STATUS });
    }
  };
  database.execProtocolStream = async (...message) => {
    checkAlive();
    return exchange(...message).catch((error: unknown) => {
      throw (crash ??= crashed(error));
    });
  };
}

/** After `onCrash`, every statement fails, and the engine must not even be closed. */
export async function startEngine(path: string, onCrash: (error: Error) => void): Promise<PGlite> {
  let lastWords: string | undefined;
  const onStderr = (line: string): boolean => {
    lastWords = LAST_WORDS.exec(line)?.[1] ?? lastWords;
    return false;
  };
  const failure = (what: string, cause: unknown): Error =>
    new Error(`The embedded database ${what}: ${lastWords ?? String(cause)}.`, { cause });

  const options = { startParams: START_PARAMETERS, extensions: { syncing }, onStderr };
  const database = await PGlite.create(path, options).catch((cause: unknown) => {
    throw failure(`in ${path} did not start`, cause);
  });
  stopAtCrash(database, (cause) => {
    const error = failure('has stopped', cause);
    // It will never be closed, and PostgreSQL's pending alarm would hold the process for up to ten seconds.
    (database.Module as unknown as Internals)._clear_setitimer();
    onCrash(error);
    return error;
  });
  return database;
}
