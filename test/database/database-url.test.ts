import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { serverConnectionOf } from '../../src/database/database-url.js';

/** What node-postgres would do, with no connection made: `{}` is TLS with every check. */
const tlsOf = (url: string, env = {}) => new pg.Client(serverConnectionOf(url, env).url).ssl;

describe('a database URL', () => {
  it.each([
    'postgres://ada@db.example/league',
    'postgres://ada@192.0.2.1:5432/league?application_name=x',
    'postgres://ada@[2001:db8::1]/league',
    'postgres://ada@127.0.0.1.example/league',
    'postgres://ada@localhost.example/league',
    'postgres://ada@localhost/league?host=db.example',
    'postgres://ada@db.example/league?sslmode=',
    'postgres://ada@db.example/league?ssl=0',
    'postgres://ada@db.example/league#?sslmode=disable',
  ])('takes verify-full for %s', (url) => {
    expect(serverConnectionOf(url, {}).sslMode).toBe('verify-full');
    expect(tlsOf(url)).toEqual({});
  });

  it.each([
    'postgres://ada@localhost/league',
    'postgres://ada@127.0.0.2/league',
    'postgres://ada@[::1]:5432/league',
    'postgres://ada@[::ffff:127.0.0.1]/league',
    'postgres://ada@/league?host=/run/postgresql',
    'postgres://ada@%2Frun%2Fpostgresql/league',
    'postgres://ada@db.example/league?sslmode=disable',
  ])('takes plain text for %s', (url) => {
    expect(tlsOf(url)).toBe(false);
  });

  it('takes plain text from PGSSLMODE only if that says disable', () => {
    expect(tlsOf('postgres://db.example/league', { PGSSLMODE: 'disable' })).toBe(false);
    expect(tlsOf('postgres://db.example/league', { PGSSLMODE: 'allow' })).toEqual({});
  });

  it.each([
    'channel_binding=requir',
    'require_auth=scram-sha-256',
    'gssencmode=require',
    'sslcrl=revoked.pem',
  ])('is refused with %s, which would protect nothing', (query) => {
    expect(() => serverConnectionOf(`postgres://db.example/league?${query}`, {})).toThrow(
      query.split('=')[0],
    );
  });

  it('says sslmode=disable in the compose file', () => {
    const urls = readFileSync('docker-compose.yml', 'utf8').match(/(?<=DATABASE_URL: ).*/g);
    expect(urls.map((url) => tlsOf(url))).toEqual([false, false]);
  });
});
