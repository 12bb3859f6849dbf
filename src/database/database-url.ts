/**
 * node-postgres takes every sslmode for verify-full unless it is told to follow libpq. A verify-ca that names no
 * authority is left so, because libpq would look for one in the home folder and node-postgres does not.
 */
export function withLibpqSslModes(url: string): string {
  const query = new URLSearchParams(/\?(.*)/.exec(url)?.[1]);
  const mode = query.getAll('sslmode').at(-1);
  const differs =
    mode === 'prefer' || mode === 'require' || (mode === 'verify-ca' && query.has('sslrootcert'));
  return differs ? url.replace('?', '?uselibpqcompat=true&') : url;
}
