import type { AuditReport } from '../client/contract.js';
import { boardDigest } from '../formats/snapshot.js';
import type { LedgerEvent, Receipt } from '../rules/events.js';
import { type BoardRow, rankBoard, tallyOf } from '../rules/standing.js';
import type { Snapshot } from '../rules/state.js';
import { ChainCheck } from './chain-check.js';
import { type Change, Journal } from './journal.js';
import { Problems } from './problems.js';
import { RulesCheck } from './rules-check.js';
import { TextCheck } from './text-check.js';

/** Only an import has more. Removing a player from 20 full games takes under a thousand. */
export const MOST_EVENTS_IN_A_COMMAND = 2_000;
/** A checker's clock may well differ from the service's by this much. */
const SKEW_SECONDS = 60;

/**
 * What a replay must know before it starts, so that it can forget finished games and past boards: its memory
 * then grows with players and open games, and not with events.
 */
export class Foresight {
  readonly texts = new TextCheck();
  readonly voidedGames = new Set<string>();
  /** From label to the position that the snapshot shows. */
  readonly snapshots = new Map<string, number>();

  see(event: LedgerEvent): void {
    if (event.type === 'GameVoided') this.voidedGames.add(event.data.gameId);
    if (event.type === 'SnapshotTaken' && Number.isInteger(event.data.position))
      this.snapshots.set(event.data.label, event.data.position);
  }
}

export interface ReplayWatcher {
  /** Before a command is applied; the board is that of the last whole command. */
  beforeCommand?(first: LedgerEvent, atMs: number): void;
  /** After a command, and after each player of an import. */
  applied?(changes: readonly Change[], last: LedgerEvent): void;
}

type BoardFacts = Omit<Snapshot, 'label' | 'position'>;

/** Folds a league's events and checks each one. */
export class Replay {
  readonly problems = new Problems();
  readonly journal: Journal;
  /** The end of the last whole command. */
  position = 0;
  private readonly chain: ChainCheck;
  private readonly rules: RulesCheck;
  private readonly boardsDue: number[];
  private readonly boards = new Map<number, BoardFacts>();
  private readonly games = { all: 0, debug: 0, open: 0 };
  private first?: LedgerEvent;
  private firstAtMs = 0;
  private unjudged: LedgerEvent[] = [];

  constructor(
    league: string,
    receipts: readonly Receipt[],
    private readonly foresight: Foresight,
    private readonly watchers: readonly ReplayWatcher[] = [],
  ) {
    this.journal = new Journal('all', foresight.texts.texts);
    this.chain = new ChainCheck(league, receipts, this.problems);
    this.rules = new RulesCheck(this.journal, this.problems);
    this.boardsDue = [...new Set(foresight.snapshots.values())].sort((a, b) => b - a);
  }

  get nextPosition(): number {
    return this.chain.head.position + 1;
  }

  push(event: LedgerEvent): void {
    if (!this.chain.accepts(event)) return;
    if (this.first && !this.continues(this.first, event)) {
      const began = `The command that began at ${this.first.position}`;
      this.problems.add(event.position, 'broken-command', `${began} is not over, and this is no part of it.`);
      this.endCommand();
    }
    if (!this.first) this.beginCommand(event);

    this.foresight.texts.see(event, this.journal, this.problems);
    this.unjudged.push(event);
    if (event.position >= event.commandEnd) this.endCommand();
    else if (event.type === 'PlayerImported') this.judge();
  }

  /** The board as of the last event applied. */
  board(): BoardRow[] {
    const rows = [];
    for (const player of this.journal.players.records.values()) {
      if (player?.status !== 'active') continue;
      rows.push({ id: player.id, name: player.name, rank: 0, reached: player.reached, ...tallyOf(player) });
    }
    return rankBoard(rows);
  }

  /** `erasedSince` names players erased after the head, whose texts a live audit no longer finds. */
  finish(claimedHead: Receipt, erasedSince: readonly string[] = []): void {
    this.chain.finish(claimedHead);
    if (this.chain.stopped || this.chain.head.position < claimedHead.position) return;
    if (this.first)
      this.problems.add(this.chain.head.position, 'broken-command', 'The last command is not over.');
    const isErased = (id: string): boolean =>
      this.journal.players.get(id)?.status === 'erased' || erasedSince.includes(id);
    this.foresight.texts.finish(isErased, this.problems);
  }

  report(clockMs = Date.now()): AuditReport {
    const problems = this.problems.list();
    const { all: games, debug: debugGames, open: openGames } = this.games;
    const { head, events } = this.chain;
    const aheadSeconds = Math.round((this.chain.atMs - clockMs) / 1000);
    const ahead = aheadSeconds > SKEW_SECONDS && { aheadSeconds };
    return { ok: problems.length === 0, head, events, games, debugGames, openGames, ...ahead, problems };
  }

  private continues(first: LedgerEvent, event: LedgerEvent): boolean {
    const sameEnvelope =
      event.commandEnd === first.commandEnd && event.at === first.at && event.actor === first.actor;
    const sameSort = (event.type === 'PlayerImported') === (first.type === 'PlayerImported');
    return sameEnvelope && sameSort && this.unjudged.length < MOST_EVENTS_IN_A_COMMAND;
  }

  private beginCommand(first: LedgerEvent): void {
    if (first.commandEnd < first.position) {
      this.problems.add(first.position, 'broken-command', 'This command ends before it begins.');
    }
    while ((this.boardsDue.at(-1) ?? Infinity) < first.commandEnd) {
      const rows = this.board();
      const facts = { players: rows.length, openGames: this.games.open, sha256: boardDigest(rows) };
      this.boards.set(this.boardsDue.pop() ?? 0, facts);
    }
    this.first = first;
    this.firstAtMs = this.chain.atMs;
    for (const watcher of this.watchers) watcher.beforeCommand?.(first, this.firstAtMs);
  }

  private endCommand(): void {
    this.judge();
    this.position = this.first?.commandEnd ?? this.position;
    this.first = undefined;
  }

  private judge(): void {
    const events = this.unjudged;
    const [first, last] = [events[0], events.at(-1)];
    if (!first || !last) return;
    this.unjudged = [];
    this.rules.judge(events, first, this.firstAtMs);
    const changes = this.journal.takeChanges();
    for (const watcher of this.watchers) watcher.applied?.(changes, last);
    for (const event of events) this.account(event);
  }

  private account(event: LedgerEvent): void {
    if (event.type === 'GameOpened') {
      this.games.all++;
      this.games.open++;
      if (event.data.debug) this.games.debug++;
    } else if (event.type === 'GamePlayed' || event.type === 'GameCancelled') {
      this.games.open--;
      if (!this.foresight.voidedGames.has(event.data.gameId))
        this.journal.games.records.delete(event.data.gameId);
    } else if (event.type === 'SnapshotTaken') {
      const { position, players, openGames, sha256 } = event.data;
      const board = this.boards.get(position);
      if (board?.players === players && board.openGames === openGames && board.sha256 === sha256) return;
      this.problems.add(
        event.position,
        'wrong-snapshot',
        `This is not the board as it stood at ${position}.`,
      );
    }
  }
}
