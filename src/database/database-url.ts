// How DATABASE_URL protects the connection: libpq's parameters, put into node-postgres's terms.
import { BlockList, isIP } from 'node:net';
import pg from 'pg';
import { ChannelBoundClient } from './channel-binding.js';
import { DatabaseSettingError } from './session.js';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

/** libpq's other safeguards, which node-postgres would pass over in silence, and the values that ask for nothing. */
const UNSUPPORTED = {
  gssencmode: ['disable', 'prefer'],
  require_auth: [],
  requirepeer: [],
  ssl_min_protocol_version: ['TLSv1', 'TLSv1.1', 'TLSv1.2'],
  sslcertmode: ['allow'],
  sslcrl: [],
  sslcrldir: [],
};

export interface ServerConnection {
  url: string;
  /** Left out where node-postgres is left to itself. */
  sslMode?: string;
  poolConfig: { enableChannelBinding?: boolean; Client?: typeof pg.Client };
}

/** The last one counts, and an empty one counts as not given. */
function parameterOf(url: string, name: string): string | undefined {
  return new URLSearchParams(/^[^?#]*\?([^#]*)/.exec(url)?.[1]).getAll(name).at(-1) || undefined;
}

function withParameter(url: string, parameter: string): string {
  const [address = ''] = url.split('#');
  return `${address}${address.includes('?') ? '&' : '?'}${parameter}`;
}

function isOnThisMachine(url: string): boolean {
  // node-postgres says which host it would take: the URL's, that of its `host` parameter, or PGHOST.
  const { host } = new pg.Client(url);
  if (host.startsWith('/') || host.toLowerCase() === 'localhost') return true;
  return isIP(host) !== 0 && LOOPBACK.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
}

/**
 * node-postgres takes every sslmode for verify-full unless it is told to follow libpq. A verify-ca that names no
 * authority is left so, because libpq would look for one in the home folder and node-postgres does not.
 */
function withLibpqMeaning(url: string, sslMode: string): string {
  const differs =
    sslMode === 'prefer' ||
    sslMode === 'require' ||
    (sslMode === 'verify-ca' && parameterOf(url, 'sslrootcert') !== undefined);
  return differs ? url.replace('?', '?uselibpqcompat=true&') : url;
}

function refuseUnsupported(url: string): void {
  for (const [name, harmless] of Object.entries<string[]>(UNSUPPORTED)) {
    const value = parameterOf(url, name);
    if (value === undefined || harmless.includes(value)) continue;
    throw new DatabaseSettingError(
      `playledger cannot honour ${name}=${value} in DATABASE_URL. Take it out, and rely on sslmode=verify-full.`,
    );
  }
}

function channelBindingConfig(mode = 'disable'): ServerConnection['poolConfig'] {
  if (mode === 'disable') return {};
  if (mode === 'prefer') return { enableChannelBinding: true };
  if (mode === 'require') return { enableChannelBinding: true, Client: ChannelBoundClient };
  throw new DatabaseSettingError(`channel_binding must be require, prefer or disable, and is "${mode}".`);
}

/** A connection to another machine is encrypted, and its certificate checked, unless somebody has said otherwise. */
export function serverConnectionOf(url: string, env: NodeJS.ProcessEnv = process.env): ServerConnection {
  refuseUnsupported(url);
  const poolConfig = channelBindingConfig(
    parameterOf(url, 'channel_binding') ?? (env.PGCHANNELBINDING || undefined),
  );
  const sslMode = parameterOf(url, 'sslmode');
  if (sslMode !== undefined) return { url: withLibpqMeaning(url, sslMode), sslMode, poolConfig };
  if (env.PGSSLMODE === 'disable' || isOnThisMachine(url)) return { url, poolConfig };
  return { url: withParameter(url, 'sslmode=verify-full'), sslMode: 'verify-full', poolConfig };
}
