// Where a webhook may lead. A name is resolved, and its addresses are checked, only as the `Courier` connects.
import ipaddr from 'ipaddr.js';

const EXEMPTION = 'The operator can exempt a host in PLAYLEDGER_WEBHOOK_HOSTS.';
export const NOT_PUBLIC = `url must lead to a public address. ${EXEMPTION}`;
export const NOT_HTTPS = `url must be https. ${EXEMPTION}`;

/** `hosts` are the operator's, each with or without a port. */
export function isExempt({ protocol, hostname, port }: URL, hosts: readonly string[]): boolean {
  const withPort = `${hostname}:${port || (protocol === 'https:' ? '443' : '80')}`;
  return hosts.includes(hostname) || hosts.includes(withPort);
}

/** What can be seen to be wrong with it, without a look-up. */
export function addressFault(url: URL, hosts: readonly string[]): string | undefined {
  if (isExempt(url, hosts)) return undefined;
  if (url.protocol !== 'https:') return NOT_HTTPS;
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const isPrivate = ipaddr.isValid(host)
    ? ipaddr.parse(host).range() !== 'unicast'
    : /(^|\.)localhost\.?$/.test(host);
  return isPrivate ? NOT_PUBLIC : undefined;
}
