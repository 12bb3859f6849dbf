import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import type { Service, Settings } from '../../server/index.js';
import { reasonOf, UsageError } from '../failure.js';
import { stopRequests } from '../signals.js';
import { loadServer } from '../store.js';
import type { GlobalFlags } from '../target.js';
import { say } from '../terminal.js';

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

export async function run(flags: GlobalFlags & { host?: string; port?: string }): Promise<void> {
  if (flags.url !== undefined || flags.key !== undefined) {
    throw new UsageError('serve takes no --url or --key. Set PLAYLEDGER_PUBLIC_URL or PLAYLEDGER_ADMIN_KEY.');
  }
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
