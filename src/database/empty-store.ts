// PGlite's initdb runs a second PostgreSQL in memory, keeps a copy of its heap, and hands the files over as a tar:
// some 600 MiB at once. So the build runs it and packs what it made, and a first start only unpacks that.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';

const PACKED = new URL('empty-store.json', import.meta.url);

/** A folder comes before what it holds, and has no `gzip`. */
interface Entry {
  name: string;
  gzip?: string;
}

async function runInitdb(path: string): Promise<void> {
  // initdb fills whatever buffers it is given. The engine sets its own at every start.
  await (await PGlite.create(path, { initDbStartParams: ['-c', 'shared_buffers=1MB'] })).close();
}

/** For the build. `scratch` is an empty folder. */
export async function packEmptyStore(scratch: string, packed: string | URL = PACKED): Promise<void> {
  await runInitdb(scratch);
  const names = readdirSync(scratch, { recursive: true, encoding: 'utf8' }).sort();
  const entries = names.map((name): Entry => {
    const path = join(scratch, name);
    const gzip = statSync(path).isFile() ? gzipSync(readFileSync(path)).toString('base64') : undefined;
    return { name: name.replaceAll(sep, '/'), gzip };
  });
  writeFileSync(packed, JSON.stringify(entries));
}

/** Code that was only compiled, as by `npm run dev`, has nothing to unpack. */
export async function makeEmptyStore(path: string, packed: string | URL = PACKED): Promise<void> {
  if (!existsSync(packed)) return runInitdb(path);
  mkdirSync(path, { mode: 0o700 });
  for (const { name, gzip } of JSON.parse(readFileSync(packed, 'utf8')) as Entry[]) {
    if (gzip === undefined) mkdirSync(join(path, name), { mode: 0o700 });
    else writeFileSync(join(path, name), gunzipSync(Buffer.from(gzip, 'base64')), { mode: 0o600 });
  }
}
