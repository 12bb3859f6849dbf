import { delimiter } from 'node:path';
import { SLUG_PATTERN } from '../domain/limits.js';
import { UsageError } from './failure.js';

export interface GlobalFlags {
  data?: string;
  url?: string;
  key?: string;
  league?: string;
  /** Every --league that was given, of which `league` is the last. */
  leagues?: string[];
  /** Modules with games of one's own. */
  games?: string[];
}

/** Where a command acts, and as whom. With no `url`, it acts on the store. `data` is the flag alone. */
export type Target = Omit<GlobalFlags, 'leagues'>;

export function setting(name: string): string | undefined {
  const value = process.env[name]?.trim();
  return value === '' ? undefined : value;
}

export function gameFilesOf({ games }: Pick<GlobalFlags, 'games'>): string[] {
  return games ?? setting('PLAYLEDGER_GAMES')?.split(delimiter).filter(Boolean) ?? [];
}

function addressOf(typed: string): { url: string; key?: string } {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
    throw new UsageError('--url (PLAYLEDGER_URL) must be an address such as http://127.0.0.1:3000.');
  }
  const keyOfSignInLink = new URLSearchParams(url.hash.slice(1)).get('key') ?? undefined;
  return { url: url.origin + url.pathname.replace(/\/+$/, ''), key: keyOfSignInLink };
}

function checkSlug(league: string): void {
  if (SLUG_PATTERN.test(league)) return;
  throw new UsageError(`--league (PLAYLEDGER_LEAGUE) must be 1 to 64 of a-z, 0-9 and -, not "${league}".`);
}

/** For a command that takes --league more than once. */
export function leaguesOf({ leagues }: GlobalFlags): string[] | undefined {
  leagues?.forEach(checkSlug);
  return leagues && [...new Set(leagues)];
}

/** A flag beats the environment, so `--data` sets PLAYLEDGER_URL and its key aside. */
export function targetOf(flags: GlobalFlags): Target {
  if (flags.url !== undefined && flags.data !== undefined) {
    throw new UsageError('Give --url for a server or --data for a data folder, not both.');
  }
  if (flags.data === '') throw new UsageError('--data must name a folder.');

  const inherited = flags.data === undefined ? setting : () => undefined;
  const typedUrl = flags.url ?? inherited('PLAYLEDGER_URL');
  const address = typedUrl === undefined ? undefined : addressOf(typedUrl);
  const key = (flags.key ?? address?.key ?? inherited('PLAYLEDGER_KEY'))?.trim();
  if (key !== undefined && !/^[\x20-\x7e]+$/.test(key)) {
    throw new UsageError('--key (PLAYLEDGER_KEY) is empty, or holds characters that no key has.');
  }

  const league = flags.league ?? setting('PLAYLEDGER_LEAGUE');
  if (league !== undefined) checkSlug(league);
  return {
    url: address?.url,
    key,
    league,
    data: flags.data,
    games: flags.games,
  };
}

export function storeTargetOf(flags: GlobalFlags, command: string): Target {
  const target = targetOf(flags);
  if (target.url === undefined) return target;
  throw new UsageError(
    `${command} opens the store itself. ` +
      'In place of --url (PLAYLEDGER_URL), give --data or set DATABASE_URL.',
  );
}
