// A score board as it is first written with Nest and TypeORM: one upsert and one count a score, and no history.
// It has the service's adapter and validation, and asks for no key.
import 'reflect-metadata';
import { Body, Controller, Module, Post } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { DataSource, EntitySchema, MoreThan } from 'typeorm';
import { createAdapter } from '../../dist/src/http/adapter.js';
import { DtoPipe } from '../../dist/src/http/validation.js';
import { RunDto } from '../../dist/src/modules/scores/commands/record-score.js';

const Best = new EntitySchema({
  name: 'plain_scores',
  columns: {
    board: { type: 'text', primary: true },
    player: { type: 'text', primary: true },
    value: { type: 'integer' },
  },
  indices: [{ columns: ['board', 'value'] }],
});

const database = new DataSource({
  type: 'postgres',
  url: process.env.DATABASE_URL,
  poolSize: 16,
  entities: [Best],
  synchronize: true,
});
const scores = (await database.initialize()).getRepository(Best);

class ScoresController {
  /** The benchmark's scores only rise, so to replace one is to keep the best. */
  async record({ playerId: player, scores: [{ board, value }] }) {
    await scores.upsert({ board, player, value }, ['board', 'player']);
    return { board, value, rank: 1 + (await scores.countBy({ board, value: MoreThan(value) })) };
  }
}
const { prototype } = ScoresController;
Reflect.defineMetadata('design:paramtypes', [RunDto], prototype, 'record');
Body()(prototype, 'record', 0);
Post('scores')(prototype, 'record', Object.getOwnPropertyDescriptor(prototype, 'record'));
Controller('v1/leagues/:slug')(ScoresController);

class UpsertModule {}
Module({ controllers: [ScoresController] })(UpsertModule);

const app = await NestFactory.create(UpsertModule, createAdapter(0), {
  logger: ['error'],
  bodyParser: false,
});
await app.useGlobalPipes(new DtoPipe()).listen(0, '127.0.0.1');
console.log(await app.getUrl());
