import type { Type } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { EntityClass } from '../database/table.js';
import type { DueWork } from './due-work.js';
import { EVENT_STORE_TABLES } from './own-tables.js';
import type { Projection } from './projection.js';
import type { SideTable } from './side-table.js';

/** All that a module keeps, and does by itself. Writes, backups, restores and erasures go through these lists. */
export interface Ownership {
  projections?: readonly Pick<Projection, 'entity'>[];
  tables?: readonly SideTable[];
  /** Providers of the module. */
  dueWork?: readonly Type<DueWork>[];
}

export const Owns = Reflector.createDecorator<Ownership>();

/** What the event store and the modules own, all together. */
export class Inventory {
  readonly projections: Projection[] = [];
  readonly tables = [...EVENT_STORE_TABLES];
  readonly dueWork: Type<DueWork>[] = [];

  constructor(modules: readonly Type[]) {
    for (const module of modules) {
      const owned = new Reflector().get(Owns, module) as Ownership | undefined;
      this.projections.push(...((owned?.projections ?? []) as Projection[]));
      this.tables.push(...(owned?.tables ?? []));
      this.dueWork.push(...(owned?.dueWork ?? []));
    }
  }

  get entities(): EntityClass[] {
    return this.all.map(({ entity }) => entity);
  }

  get all(): (Projection | SideTable)[] {
    return [...this.tables, ...this.projections];
  }
}
