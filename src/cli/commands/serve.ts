import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import type { Service, Settings } from '../../server.js';
import { reasonOf, UsageError } from '../failure.js';
import { stopRequests } from '../signals.js';
import { loadServer } from '../store.js';
import { type FlagsOf, Subcommand } from '../subcommand.js';
import { setting } from '../target.js';
import { note, say } from '../terminal.js';

export const command = new Subcommand('serve')
  .description('serve the page and the HTTP API')
  .examples(
    'serve',
    'serve --games connect-four.js',
    'serve --host 0.0.0.0 --port 8080 --data /var/lib/playledger',
  )
  .option('--host <host>', 'the address to listen on (HOST; default: 127.0.0.1)')
  .option('--port <port>', 'the port, or 0 for any free one (PORT; default: 3000)');

/** Anything but a terminal may be a log, and a log must not hold a key. */
function howToSignIn({ publicUrl, adminKey, adminKeyFile }: Service): string {
  if (process.stdout.isTTY && adminKey !== undefined) {
    return `Sign in as the organiser: ${publicUrl}/#key=${encodeURIComponent(adminKey)}`;
  }
  if (adminKeyFile !== undefined) return `The admin key is in ${adminKeyFile}`;
  if (adminKey !== undefined) return 'The admin key is the value of PLAYLEDGER_ADMIN_KEY.';
  return 'The admin key is in admin.key, in the data folder of the first start. PLAYLEDGER_ADMIN_KEY sets another.';
}

function explained(cause: unknown, { host, port }: Settings): unknown {
  const { syscall, hostname } = cause as { syscall?: string; hostname?: string };
  if (syscall !== 'listen' && hostname !== host) return cause;
  const way = 'Choose another --port or --host.';
  return new Error(`Cannot listen on ${host}:${port}: ${reasonOf(cause)}. ${way}`, { cause });
}

export async function run(flags: FlagsOf<typeof command>): Promise<void> {
  if (flags.url !== undefined || flags.key !== undefined) {
    throw new UsageError('serve takes no --url or --key. Set PLAYLEDGER_PUBLIC_URL or PLAYLEDGER_ADMIN_KEY.');
  }
  if (flags.data === '') throw new UsageError('--data must name a folder.');
  if (flags.data !== undefined && setting('DATABASE_URL') !== undefined)
    note(`Serving the store in ${flags.data}. To serve that of DATABASE_URL, leave out --data.`);
  const stop = stopRequests();
  const stopped = once(stop, 'abort');
  const { startService, settings, games } = await loadServer(flags);
  if (stop.aborted) return;
  // V8 would let garbage grow to three times the live heap. The embedded store itself needs room beside it.
  setFlagsFromString(`--heap-growing-percent=${settings.databaseUrl ? 40 : 20}`);

  const service = await startService(settings, { games }).catch((error: unknown) => {
    throw explained(error, settings);
  });
  const publicly = service.publicUrl === service.url ? '' : ` (publicly ${service.publicUrl})`;
  say(`playledger is serving at ${service.url}${publicly}`);
  say(howToSignIn(service));
  const { crash } = service;
  if (!crash?.aborted) await Promise.race([stopped, ...(crash ? [once(crash, 'abort')] : [])]);
  await service.close();
  if (crash?.aborted) {
    throw new Error(`${reasonOf(crash.reason)} Nothing acknowledged is lost: mend that, and start again.`);
  }
}
