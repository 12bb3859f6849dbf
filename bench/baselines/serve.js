// Serves one baseline on the service's own stack: its Fastify adapter, games controller, validation and command bus.
// Only the handlers differ. Keys are looked up in memory and not rate-limited, which favours the baselines.
import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CommandHandler, CqrsModule } from '@nestjs/cqrs';
import { keyHash, newLeagueKey } from '../../dist/src/modules/auth/key-secret.js';
import { MakeMove } from '../../dist/src/modules/games/commands/make-move.js';
import { PlaceBid } from '../../dist/src/modules/games/commands/place-bid.js';
import { SubmitGuess } from '../../dist/src/modules/games/commands/submit-guess.js';
import { ThrowHand } from '../../dist/src/modules/games/commands/throw-hand.js';
import { GamesController } from '../../dist/src/modules/games/games.controller.js';
import { createAdapter } from '../../dist/src/http/adapter.js';
import { Shares } from '../../dist/src/http/shares.js';
import { DtoPipe } from '../../dist/src/http/validation.js';
import { newPlayer } from './games.js';

const BACKENDS = {
  'no-database': './no-database.js',
  typeorm: './typeorm.js',
  emmett: './emmett/backend.js',
};

const { createBackend } = await import(BACKENDS[process.argv[2]]);
const backend = await createBackend({ url: process.env.DATABASE_URL, poolSize: 16 });
const callers = new Map();

function handler(command, execute) {
  class Handler {
    async execute(given) {
      return execute(given);
    }
  }
  CommandHandler(command)(Handler);
  return Handler;
}

class BaselineModule {}
Module({
  imports: [CqrsModule.forRoot()],
  controllers: [GamesController],
  providers: [
    // The controller's reads ask for it, and no baseline serves a read.
    { provide: Shares, useValue: {} },
    handler(PlaceBid, ({ context, bid }) => backend.placeBid(context, bid)),
    handler(MakeMove, ({ context, command: { gameId, move } }) => backend.move(context, gameId, move)),
    handler(ThrowHand, ({ context, command: { gameId, hand } }) => backend.move(context, gameId, { hand })),
    handler(SubmitGuess, ({ context, command: { gameId, guess } }) =>
      backend.move(context, gameId, { guess }),
    ),
  ],
})(BaselineModule);

const adapter = createAdapter(0);
const app = await NestFactory.create(BaselineModule, adapter, { logger: ['error'], bodyParser: false });
app.useGlobalPipes(new DtoPipe()).useGlobalGuards({
  canActivate(context) {
    const request = context.switchToHttp().getRequest();
    request.caller = callers.get(keyHash(request.headers.authorization.slice('Bearer '.length)));
    return request.caller?.league === request.params.slug;
  },
});

adapter.getInstance().post('/leagues', async ({ body: { slug, players: count, startingPoints } }) => {
  const players = Array.from({ length: count }, (_, n) =>
    newPlayer(randomUUID(), slug, `Player ${n}`, startingPoints),
  );
  await backend.addPlayers(players);
  return players.map(({ id }) => {
    const key = newLeagueKey(slug);
    callers.set(keyHash(key), { role: 'player', actor: `key:${id}`, league: slug, playerId: id });
    return key;
  });
});

await app.listen(0, '127.0.0.1');
console.log(await app.getUrl());
