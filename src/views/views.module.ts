import { Module } from '@nestjs/common';
import { OlderViews } from './older-views.js';
import { RebuildViewsHandler } from './rebuild-views.js';
import { ViewsController } from './views.controller.js';

@Module({ controllers: [ViewsController], providers: [RebuildViewsHandler, OlderViews] })
export class ViewsModule {}
