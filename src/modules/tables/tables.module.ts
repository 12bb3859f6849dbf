import { Module } from '@nestjs/common';
import { GamesModule } from '../games/index.js';
import { GetTableHandler } from './queries/get-table.js';
import { TablesController } from './tables.controller.js';

@Module({ imports: [GamesModule], controllers: [TablesController], providers: [GetTableHandler] })
export class TablesModule {}
