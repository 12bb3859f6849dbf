import type { AddressInfo, Socket } from 'node:net';
import { Logger, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { AppModule } from './app.module.js';
import type { Settings } from './config.js';
import {
  adminKeyFile,
  announceService,
  savedPublicUrl,
  savePublicUrl,
  withdrawService,
} from './data-folder.js';
import type { Database } from './database/database.js';
import type { GameSet } from './domain/games/game-set.js';
import { Ledger } from './event-store/ledger.js';
import { Outages } from './event-store/outages.js';
import type { Clock, SeedSource } from './event-store/providers.js';
import { OutdatedProjections } from './event-store/rebuild/outdated-projections.js';
import { Scheduler } from './event-store/scheduler.js';
import { createAdapter, observeRequests } from './http/adapter.js';
import { HttpSettings } from './http/http-settings.js';
import { JsonLogger } from './http/logger.js';
import { Metrics } from './http/metrics.js';
import { serveOpenApi } from './http/openapi.js';
import { servePage } from './http/page.js';
import { AdminKeys } from './modules/auth/index.js';
import { Dispatcher } from './modules/webhooks/index.js';
import { PAGE_FOLDER, VERSION } from './package-root.js';
import { openDatabase, prepareStore } from './store.js';

/** How long a stopping service waits for downloads and audits. Accepted commands always finish. */
const GRACE_MS = 8_000;

export interface ServiceOptions {
  /** For one command of this machine: a free loopback port, only errors logged, no lasting admin key, and no webhooks sent. */
  forCommand?: boolean;
  /** The built-in ones, unless it says. */
  games?: GameSet;
  /** The service's own, unless it says. */
  modules?: Type[];
  clock?: Clock;
  seedSource?: SeedSource;
}

export interface Service {
  url: string;
  publicUrl: string;
  /** An admin key that lasts as long as this process. */
  localKey: string;
  /** The lasting one, if this process knows it. */
  adminKey?: string;
  adminKeyFile?: string;
  app: NestFastifyApplication;
  /** Aborted, with the reason, if the embedded store crashes. The service can then only be closed. */
  crash?: AbortSignal;
  close(): Promise<void>;
}

async function createApp(
  settings: Settings,
  database: Database,
  options: ServiceOptions,
): Promise<NestFastifyApplication> {
  const http = new HttpSettings(
    settings.publicUrl ?? '',
    settings.keyRateLimit,
    settings.keylessRateLimit,
    settings.metricsKey,
    settings.webhookHosts,
  );
  const logLevel = options.forCommand && settings.logLevel !== 'silent' ? 'error' : settings.logLevel;
  const adapter = createAdapter(settings.trustedProxies);
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.with(
      { database, clock: options.clock, seedSource: options.seedSource, games: options.games },
      http,
      options.modules,
    ),
    adapter,
    { logger: new JsonLogger(logLevel), bodyParser: false, abortOnError: false },
  );
  const fastify = adapter.getInstance<FastifyInstance>();
  observeRequests(fastify, app.get(Metrics), logLevel === 'debug');
  await servePage(fastify, PAGE_FOLDER);
  serveOpenApi(app, VERSION, settings.publicUrl);
  return app;
}

async function adminKeyOf(
  keys: AdminKeys,
  settings: Settings,
): Promise<Pick<Service, 'adminKey' | 'adminKeyFile'>> {
  if (settings.adminKey !== undefined) {
    await keys.replace(settings.adminKey);
    return { adminKey: settings.adminKey };
  }
  const file = adminKeyFile(settings.dataFolder);
  const adminKey = await keys.establish(file);
  return adminKey === undefined ? {} : { adminKey, adminKeyFile: file };
}

async function listen(app: NestFastifyApplication, host: string, port: number): Promise<string> {
  await app.listen(port, host);
  const bound = app.getHttpServer().address() as AddressInfo;
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${bound.port}`;
}

/** A command's own port closes with it, so its links lead to where `serve` last listened, or would. */
function usualUrl({ dataFolder, port }: Settings): string {
  return savedPublicUrl(dataFolder) ?? `http://127.0.0.1:${port}`;
}

function trackConnections(app: NestFastifyApplication, sockets: Set<Socket>): void {
  app.getHttpServer().on('connection', (socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
}

async function stop(app: NestFastifyApplication, sockets: ReadonlySet<Socket>): Promise<void> {
  const server = app.getHttpServer();
  // A connection that was busy when the server stopped listening would otherwise be kept alive for a minute.
  const sweep = setInterval(() => {
    server.closeIdleConnections();
    // Node does not count one as idle that has sent nothing yet, such as a browser's spare.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }, 20);
  const impatience = setTimeout(() => {
    void app
      .get(Ledger)
      .drained()
      .then(() => setImmediate(() => server.closeAllConnections()));
  }, GRACE_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(impatience);
}

/** Migrates the store, and serves it. */
export async function startService(settings: Settings, options: ServiceOptions = {}): Promise<Service> {
  const database = await openDatabase(settings, options.modules);
  let app: NestFastifyApplication | undefined;
  const sockets = new Set<Socket>();
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closing ??= (async () => {
      if (database.isEmbedded) withdrawService(settings.dataFolder);
      if (app) await stop(app, sockets);
      await database.close();
    })());

  try {
    app = await createApp(settings, database, options);
    trackConnections(app, sockets);
    await app.init();
    await prepareStore(app);
    const { localKey } = app.get(AdminKeys);
    const admin = options.forCommand ? {} : await adminKeyOf(app.get(AdminKeys), settings);
    await app.get(Outages).start();
    const url = await (options.forCommand
      ? listen(app, '127.0.0.1', 0)
      : listen(app, settings.host, settings.port));
    const publicUrl = (app.get(HttpSettings).publicUrl ||= options.forCommand ? usualUrl(settings) : url);
    if (!options.forCommand) savePublicUrl(settings.dataFolder, publicUrl);
    app.get(Scheduler).start();
    if (!options.forCommand) app.get(Dispatcher).start();

    app.get(OutdatedProjections).start();
    if (database.isEmbedded) announceService(settings.dataFolder, { url, key: localKey });
    new Logger('Service').log({
      msg: 'Listening',
      url,
      version: VERSION,
      store: database.isEmbedded ? 'embedded' : 'server',
    });
    return { url, publicUrl, localKey, ...admin, app, crash: database.crash, close };
  } catch (error) {
    await close();
    throw error;
  }
}
