// The bodies of the API are generated from OpenAPI. Here is only what a schema cannot say.
import type * as Generated from '../../generated/api.js';
import type { FirstKind } from '../domain/games/kinds.js';
import type { Reason } from '../domain/players/standing.js';
import type { FieldError, LineError, RefusalCode } from '../domain/refusal.js';
import type { LedgerEvent } from '../domain/rulebook.js';

export type * from '../../generated/api.js';
export type { JsonObject } from '../domain/fields.js';
export type { Hand } from '../domain/games/built-in/rock-paper-scissors.js';
export type { LeagueSettings } from '../domain/leagues/settings.js';
export type { EventType } from '../domain/rulebook.js';
export type { EndedBy, GameStatus, KeyRole, Result } from '../domain/state.js';
export type {
  At,
  ColumnRole,
  ExportFormat,
  FileOptions,
  GradebookFormat,
  Period,
} from '../formats/shapes.js';
export type { HeldReceipt } from '../proofs/findings.js';
export type { ForkEvidence } from '../proofs/forks.js';
export type { GameProof } from '../proofs/proof-files.js';
export type { AuditReport, Notice, NoticeCode, Progress, RebuildReport } from '../proofs/reports.js';
export type { LedgerEvent, Reason, RefusalCode };

export interface Page<T> {
  items: T[];
  next: string | null;
}

export type Leaderboard<Row = Generated.BoardPlayer> = Page<Row> & Generated.BoardPlace;
export type Receipted<T = object> = T & { receipt: Generated.SignedReceipt };

/** A built-in game, or one that the operator has loaded. */
export type GameKind = FirstKind | (string & {});
export type PlayedMove = Generated.Game['moves'][number];
export type ByReason = Partial<Record<Reason, number>>;
export type ProblemCode = RefusalCode | 'internal-error';
export type ProblemErrors = FieldError[] | LineError[];
export type WordedEvent = Pick<Generated.EventPage, 'texts' | 'names' | 'actors'> & { event: LedgerEvent };
export type EventWords = Omit<WordedEvent, 'event'>;

export type Role = Generated.Me['role'];
export type IssuedKey = Generated.Key;
export type ImportResult = Generated.Import;
export type BoardEntry = Generated.Board;
export type NewKey = Omit<Generated.KeyDto, 'issuedAt'>;
export type NewResult = Generated.ResultDto;
export type NewSeason = Generated.SeasonDto;
export type NewTournament = Generated.TournamentDto;
export type TournamentChanges = Generated.TournamentChangeDto;
export type NewAbsence = Generated.AbsenceDto;
export type Note = Pick<Generated.VoidDto, 'note' | 'private'>;
export type PlayerDetails = Omit<Generated.PlayerChangesDto, 'name'>;
export type Award = Omit<Generated.AwardDto, 'points' | 'best'> & ({ points: number } | { best: number });
export type NewBoard = Generated.NewBoardDto;
export type BoardChanges = Generated.BoardChangesDto;
export type NewRun = Generated.RunDto;
