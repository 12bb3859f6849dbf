import type { LoggerService } from '@nestjs/common';
import { destination, type Level, type Logger, pino, stdTimeFunctions } from 'pino';
import { GameFailure } from '../domain/games/game-definition.js';

/** Anything as long as a key's random part or a seed. An error's message may quote a value that was refused. */
const SECRET = /[0-9a-f]{48,}/gi;
/** Nest announces every module and route as it starts. */
const NEST_START_UP = new Set([
  'NestFactory',
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'NestApplication',
]);

/** The driver's errors also carry the statement's parameters, seeds among them, so only these fields are kept. */
function describe(error: Error): object {
  const code = 'code' in error ? error.code : undefined;
  const cause = error.cause instanceof Error ? describe(error.cause) : undefined;
  return { type: error.name, code, stack: (error.stack ?? error.message).replace(SECRET, '[hidden]'), cause };
}

/** JSON lines on standard error. */
export class JsonLogger implements LoggerService {
  private readonly pino: Logger;

  constructor(level: Level | 'silent') {
    const formatters = { level: (label: string) => ({ level: label }) };
    const output = destination({ dest: 2, sync: true });
    // A full disk or a closed pipe under the log must not take the service down with it.
    output.on('error', () => undefined);
    this.pino = pino(
      { level, formatters, base: { pid: process.pid }, timestamp: stdTimeFunctions.isoTime },
      output,
    );
  }

  debug(message: unknown, ...rest: unknown[]): void {
    this.write('debug', message, rest);
  }

  log(message: unknown, ...rest: unknown[]): void {
    if (!NEST_START_UP.has(String(rest.at(-1)))) this.write('info', message, rest);
  }

  warn(message: unknown, ...rest: unknown[]): void {
    this.write('warn', message, rest);
  }

  error(message: unknown, ...rest: unknown[]): void {
    this.write('error', message, rest);
  }

  private write(level: Level, message: unknown, rest: unknown[]): void {
    const context = rest.at(-1);
    if (message instanceof Error) {
      const where = message instanceof GameFailure ? message.where : undefined;
      this.pino[level](
        { context, ...where, error: describe(message) },
        message.message.replace(SECRET, '[hidden]'),
      );
    } else if (typeof message === 'object') this.pino[level]({ context, ...message });
    else this.pino[level]({ context }, (message as string).replace(SECRET, '[hidden]'));
  }
}
