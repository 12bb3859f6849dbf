import { ApiSchema } from '@nestjs/swagger';
import {
  ID,
  JSON_OBJECT,
  KIND,
  Maybe,
  objectOf,
  schemaOf,
  Shown,
  SIGNED_NOTE,
  typed,
  VKEY,
} from '../../../http/answer-fields.js';
import { ReceiptDto } from '../../../http/receipt.dto.js';
import type { AuditProblem } from '../../../proofs/findings.js';
import type { ForkEvidence } from '../../../proofs/forks.js';
import type { AuditReport, Notice, NoticeCode, RebuildReport } from '../../../proofs/reports.js';
@ApiSchema({ name: 'AuditProblem' })
class AuditProblemDto implements AuditProblem {
  @Shown('broken-chain') code!: string;
  @Shown('…') message!: string;
  @Maybe(12) position?: number;
}

@ApiSchema({ name: 'Notice' })
class NoticeDto implements Notice {
  @Shown('debug-game') code!: NoticeCode;
  @Shown([ID]) playerIds!: string[];
  @Shown(60) points!: number;
  @Shown([12]) positions!: number[];
  @Shown([ID]) gameIds!: string[];
  @Shown('…') detail!: string;
}

export class Audit implements AuditReport {
  @Shown(true) ok!: boolean;
  @Shown(ReceiptDto) head!: ReceiptDto;
  @Shown(12) events!: number;
  @Shown(2) games!: number;
  @Shown(0) debugGames!: number;
  @Shown(0) openGames!: number;
  @Shown({ ...schemaOf([AuditProblemDto]), example: [] }) problems!: AuditProblem[];
  @Shown([NoticeDto]) notices!: NoticeDto[];
  @Maybe([objectOf({ kind: KIND, rules: 1, games: 2 })]) unchecked?: AuditReport['unchecked'];
  @Maybe(VKEY) verifierKey?: string;
  @Maybe(SIGNED_NOTE) checkpoint?: string;
  @Maybe(typed('ForkEvidence', JSON_OBJECT), 'Of a fork, for `playledger verify`.') evidence?: ForkEvidence;
  @Maybe(3, 'Those beyond the 100 largest.') noticesLeftOut?: number;
  @Maybe(1, 'Games cancelled because their rules were missing, or failed.') cancelledForRules?: number;
  @Maybe(3600, "How far the last event's date is ahead of the clock, if over a minute.")
  aheadSeconds?: number;
}

export class Rebuild implements RebuildReport {
  @Shown(12) events!: number;
  @Shown(12) position!: number;
}
