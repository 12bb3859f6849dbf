import type { FunctionComponent } from 'preact';
import type { Game } from '../../../src/client/index.js';
import { DUEL } from '../../../src/domain/games/built-in/duel.js';
import { type FirstKind, isFirstKind } from '../../../src/domain/games/kinds.js';
import { CodeTable } from './code-table.js';
import { DuelTable } from './duel-table.js';
import { HandsTable } from './hands-table.js';
import { PlainTable } from './plain-table.js';
import { ResultTable } from './result-table.js';
import type { TableProps } from './table-props.js';
import { ZapTable } from './zap-table.js';

const TABLES: Record<FirstKind, FunctionComponent<TableProps>> = {
  'rock-paper-scissors': HandsTable,
  'code-break': CodeTable,
  'word-zap': ZapTable,
};

export function tableOf({ kind, sides }: Game): FunctionComponent<TableProps> {
  if (sides) return ResultTable;
  if (isFirstKind(kind)) return TABLES[kind];
  return kind === DUEL ? DuelTable : PlainTable;
}
