import { resolve } from 'node:path';
import { IsIn, IsOptional, Matches, Max, Min, ValidateBy, validateSync } from 'class-validator';
import { DEFAULT_DATA_FOLDER } from './data-folder.js';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
const OWN_KEY = /^(?!pl_)[!-~]{1,500}$/;
const OWN_KEY_RULE =
  'must be up to 500 characters of printable ASCII with no spaces, and not begin with pl_ as league keys do.';

export class SettingsError extends Error {
  override readonly name = 'SettingsError';
}

function Between(min: number, max: number, source: string): PropertyDecorator {
  const message = `${source} must be a whole number from ${min} to ${max}.`;
  return (target, field) => {
    Min(min, { message })(target, field);
    Max(max, { message })(target, field);
  };
}

function isDatabaseUrl(text: string): boolean {
  // The address of a Unix socket has a user and no host, which URL does not allow.
  const withHost = text.replace('@/', '@socket/');
  if (!/^postgres(ql)?:\/\//.test(text) || !URL.canParse(withHost)) return false;
  // A bare / or # in a password can leave a well-formed address, whose host is the user's name.
  const { username, password, pathname, hash } = new URL(withHost);
  const isCutShort = hash.includes('@') || (username === '' && pathname.includes('@'));
  return !isCutShort && !/%(?![\da-f]{2})/i.test(password);
}

export class Settings {
  @IsOptional()
  @ValidateBy(
    { name: 'isDatabaseUrl', validator: { validate: isDatabaseUrl } },
    {
      message:
        'DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, with the password percent-encoded or in PGPASSWORD.',
    },
  )
  databaseUrl?: string;

  dataFolder!: string;

  @IsOptional()
  @Matches(OWN_KEY, { message: `PLAYLEDGER_ADMIN_KEY ${OWN_KEY_RULE}` })
  adminKey?: string;

  @IsOptional()
  @Matches(OWN_KEY, { message: `PLAYLEDGER_METRICS_KEY ${OWN_KEY_RULE}` })
  metricsKey?: string;

  @IsOptional()
  @Matches(/^https?:\/\/[^\s/?#]+[^\s?#]*$/, {
    message: 'PLAYLEDGER_PUBLIC_URL must look like https://games.example.org.',
  })
  publicUrl?: string;

  @Matches(/^[\w.:%-]+$/, { message: 'HOST (--host) must be a host name or an IP address.' })
  host!: string;

  @Between(0, 65_535, 'PORT (--port)')
  port!: number;

  @Between(2, 500, 'PLAYLEDGER_POOL_SIZE')
  poolSize!: number;

  @Between(0, 1_000_000, 'PLAYLEDGER_RATE_LIMIT')
  keyRateLimit!: number;

  @Between(0, 1_000_000, 'PLAYLEDGER_KEYLESS_RATE_LIMIT')
  keylessRateLimit!: number;

  @Between(0, 10, 'PLAYLEDGER_TRUSTED_PROXIES')
  trustedProxies!: number;

  @Matches(/^([a-z\d_.-]+|\[[a-f\d:]+\])(:\d{1,5})?$/, {
    each: true,
    message:
      'PLAYLEDGER_WEBHOOK_HOSTS must list hosts with commas between, such as bot.internal,127.0.0.1:4000,[::1].',
  })
  webhookHosts!: string[];

  @IsIn(LOG_LEVELS, { message: `PLAYLEDGER_LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}.` })
  logLevel!: (typeof LOG_LEVELS)[number];
}

function wholeNumber(text: string | undefined, byDefault: number): number {
  if (text === undefined) return byDefault;
  return /^\d+$/.test(text) ? Number(text) : NaN;
}

/** A flag wins over a variable, so `data` means the embedded store whatever DATABASE_URL says. A variable that is empty counts as not set. */
export function readSettings(
  env: NodeJS.ProcessEnv,
  flags: { host?: string; port?: string; data?: string } = {},
): Settings {
  const given = (name: string): string | undefined => env[name]?.trim() || undefined;
  const settings = Object.assign(new Settings(), {
    databaseUrl: flags.data === undefined ? given('DATABASE_URL') : undefined,
    dataFolder: resolve(flags.data ?? given('PLAYLEDGER_DATA') ?? DEFAULT_DATA_FOLDER),
    adminKey: given('PLAYLEDGER_ADMIN_KEY'),
    metricsKey: given('PLAYLEDGER_METRICS_KEY'),
    publicUrl: given('PLAYLEDGER_PUBLIC_URL')?.replace(/\/+$/, ''),
    host: flags.host ?? given('HOST') ?? '127.0.0.1',
    port: wholeNumber(flags.port ?? given('PORT'), 3000),
    poolSize: wholeNumber(given('PLAYLEDGER_POOL_SIZE'), 16),
    keyRateLimit: wholeNumber(given('PLAYLEDGER_RATE_LIMIT'), 2_000),
    keylessRateLimit: wholeNumber(given('PLAYLEDGER_KEYLESS_RATE_LIMIT'), 500),
    trustedProxies: wholeNumber(given('PLAYLEDGER_TRUSTED_PROXIES'), 0),
    webhookHosts:
      given('PLAYLEDGER_WEBHOOK_HOSTS')
        ?.toLowerCase()
        .match(/[^\s,]+/g) ?? [],
    logLevel: given('PLAYLEDGER_LOG_LEVEL') ?? 'info',
  });
  const faults = validateSync(settings).flatMap(({ constraints = {} }) => Object.values(constraints));
  if (settings.metricsKey !== undefined && settings.metricsKey === settings.adminKey)
    faults.push('PLAYLEDGER_METRICS_KEY must differ from PLAYLEDGER_ADMIN_KEY.');
  if (faults.length > 0) throw new SettingsError([...new Set(faults)].join(' '));
  return settings;
}
