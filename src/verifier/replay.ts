import type { Receipt } from '../domain/event.js';
import { isInBulk, upcast } from '../domain/events.js';
import type { GameSet } from '../domain/games/game-set.js';
import { LIMITS } from '../domain/limits.js';
import { type BoardRow, rankBoard, tallyOf } from '../domain/players/standing.js';
import type { Command, LedgerEvent } from '../domain/rulebook.js';
import { SnapshotTaken } from '../domain/snapshots/snapshots.js';
import { isOpen, type Snapshot } from '../domain/state.js';
import { type Change, TrackedState } from '../domain/tracked-state.js';
import { BUILT_IN_GAMES } from '../formats/dictionaries.js';
import { boardDigest } from '../formats/snapshot.js';
import type { AuditReport } from '../proofs/reports.js';
import { ChainCheck } from './chain-check.js';
import { GameCounts } from './game-counts.js';
import type { Lookahead } from './lookahead.js';
import { Notices } from './notices.js';
import { Participants } from './participants.js';
import { Problems } from './problems.js';
import { RulesCheck } from './rules-check.js';
import { SignatureCheck, type SignatureOptions } from './signature-check.js';

/** A checker's clock may well differ from the service's by this much. */
const SKEW_SECONDS = 60;

export interface ReplayWatcher {
  /** Called before a command is applied, when the board is that of the last whole command. */
  beforeCommand?(first: LedgerEvent, atMs: number): void;
  /** Called after a command, and after each player of an import. */
  applied?(events: readonly LedgerEvent[], changes: readonly Change[], command?: Command): void;
}

export interface ReplayOptions extends SignatureOptions {
  /** Told in place of a `bad-signature` when the key signed a checkpoint that is not of this history. */
  onMisfit?: () => void;
  /** The games to judge by, which are the built-in ones by default. */
  games?: GameSet;
  watchers?: readonly ReplayWatcher[];
  /** Leaves the moves of ended games to `judgeAMove`, since one game may have thousands. */
  isPaced?: boolean;
}

type BoardFacts = Omit<Snapshot, 'label' | 'position'>;

/** Folds a league's events and checks each one. */
export class Replay {
  readonly problems = new Problems();
  readonly state: TrackedState;
  readonly participants: Participants;
  readonly signatures: SignatureCheck;
  private readonly notices: Notices;
  /** The end of the last whole command. */
  position = 0;
  private readonly chain: ChainCheck;
  private readonly rules: RulesCheck;
  private readonly boardsDue: number[];
  private readonly boards = new Map<number, BoardFacts>();
  private readonly games: GameCounts;
  private readonly watchers: ReplayWatcher[];
  private first?: LedgerEvent;
  private firstAtMs = 0;
  private unjudged: LedgerEvent[] = [];

  constructor(
    league: string,
    private readonly lookahead: Lookahead,
    private readonly options: ReplayOptions = {},
  ) {
    const { games = BUILT_IN_GAMES, watchers = [] } = options;
    this.signatures = new SignatureCheck(options, this.problems);
    this.games = new GameCounts(games);
    this.state = new TrackedState('all', lookahead.texts.texts);
    this.participants = new Participants(this.state);
    this.notices = new Notices(this.state, this.participants);
    this.watchers = [this.notices, ...watchers];
    this.chain = new ChainCheck(league, this.signatures.unsigned, games, this.problems, options.trustsHashes);
    this.rules = new RulesCheck(this.state, games, this.problems);
    this.boardsDue = [...new Set(lookahead.snapshots.values())].sort((a, b) => b - a);
  }

  get nextPosition(): number {
    return this.chain.head.position + 1;
  }

  watch(watcher: ReplayWatcher): void {
    this.watchers.push(watcher);
  }

  push(stored: LedgerEvent): void {
    const { head } = this.chain;
    const isAccepted = this.chain.accepts(stored);
    if (this.chain.head !== head) this.signatures.push(stored);
    if (!isAccepted) return;
    const event = upcast(stored);
    if (this.first && !this.continues(this.first, event)) {
      const began = `The command that began at ${this.first.position}`;
      this.problems.add(event.position, 'broken-command', `${began} is not over, and this is no part of it.`);
      this.endCommand();
    }
    if (!this.first) this.beginCommand(event);

    this.lookahead.texts.see(event, this.state, this.problems);
    this.lookahead.scoreVoids.see(event, this.state, this.problems);
    this.unjudged.push(event);
    if (event.position >= event.commandEnd) this.endCommand();
    else if (isInBulk(event)) this.judge();
  }

  /** Gives whether more may be waiting. */
  judgeAMove(): boolean {
    return this.rules.seeds.step();
  }

  /** The board as of the last event applied. */
  board(): BoardRow[] {
    const rows = [];
    for (const player of this.state.players.records.values()) {
      if (player?.status !== 'active' || player.banned) continue;
      rows.push({
        id: player.id,
        name: player.name,
        group: player.group,
        rank: 0,
        reached: player.reached,
        ...tallyOf(player),
      });
    }
    return rankBoard(rows);
  }

  /** `erasedSince` names players erased after the head, whose texts a live audit no longer finds. */
  finish(claimedHead: Receipt, erasedSince: readonly string[] = []): void {
    this.chain.finish(claimedHead);
    if (this.chain.stopped || this.chain.head.position < claimedHead.position) return;
    this.signatures.finish(this.options.onMisfit);
    if (this.first)
      this.problems.add(this.chain.head.position, 'broken-command', 'The last command is not over.');
    const isErased = (id: string): boolean =>
      this.state.players.get(id)?.status === 'erased' || erasedSince.includes(id);
    this.lookahead.texts.finish(isErased, this.problems);
  }

  report(clockMs = Date.now()): AuditReport {
    const problems = this.problems.list();
    const { head, events } = this.chain;
    const aheadSeconds = Math.round((this.chain.atMs - clockMs) / 1000);
    const ahead = aheadSeconds > SKEW_SECONDS && { aheadSeconds };
    const { key, checkpoint, evidence } = this.signatures;
    const signed = key && checkpoint && { verifierKey: key.text, checkpoint: checkpoint.note };
    const { withheld } = this.lookahead.texts;
    const extras = {
      ...signed,
      ...(evidence && { evidence }),
      ...(withheld.size > 0 && { withheldNotes: withheld.size }),
    };
    return {
      ok: problems.length === 0,
      head,
      events,
      ...extras,
      ...this.games.report(),
      ...ahead,
      problems,
      ...this.notices.report(),
    };
  }

  private continues(first: LedgerEvent, event: LedgerEvent): boolean {
    const sameEnvelope =
      event.commandEnd === first.commandEnd && event.at === first.at && event.actor === first.actor;
    const sameSort = event.type === first.type || !(isInBulk(event) || isInBulk(first));
    return sameEnvelope && sameSort && this.unjudged.length < LIMITS.eventsInACommand;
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
    const [first] = events;
    if (!first) return;
    this.unjudged = [];
    this.rules.judge(events as [LedgerEvent, ...LedgerEvent[]], this.firstAtMs);
    if (!this.options.isPaced) while (this.judgeAMove());
    const changes = this.state.takeChanges();
    this.participants.note(events);
    for (const watcher of this.watchers) watcher.applied?.(events, changes, this.rules.command);
    this.games.count(events, changes);
    for (const { kind, id } of changes) if (kind === 'games') this.forgetIfOver(id);
    for (const event of events) this.checkSnapshot(event);
  }

  private forgetIfOver(gameId: string): void {
    const game = this.state.games.get(gameId);
    if (game && !isOpen(game) && !this.lookahead.voidedGames.has(gameId))
      this.state.games.records.delete(gameId);
  }

  private checkSnapshot(event: LedgerEvent): void {
    const snapshot = SnapshotTaken.dataOf(event);
    if (!snapshot) return;
    const { position, players, openGames, sha256 } = snapshot;
    const board = this.boards.get(position);
    if (board?.players === players && board.openGames === openGames && board.sha256 === sha256) return;
    this.problems.add(event.position, 'wrong-snapshot', `This is not the board as it stood at ${position}.`);
  }
}
