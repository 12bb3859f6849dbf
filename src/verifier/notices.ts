import { definitionOf } from '../domain/commands.js';
import { actorText } from '../domain/keys/actors.js';
import { lookupName } from '../domain/players/names.js';
import { keyIdOf } from '../domain/rights.js';
import type { Command, LedgerEvent } from '../domain/rulebook.js';
import { type Game, type Player, THE_LEAGUE } from '../domain/state.js';
import { type Change, changesTo, type TrackedState } from '../domain/tracked-state.js';
import { counted, listed } from '../domain/wording.js';
import type { AuditReport, Notice } from '../proofs/reports.js';
import { chanceOfWinning } from './luck.js';
import { merged, NoticeLog, type NoticeTally } from './notice-log.js';
import { Duels } from './one-sided.js';
import type { Participants } from './participants.js';

const MOST_NOTICES = 100;
const MOST_NAMED = 4;
const FORFEITS_OF_NOTE = 3;
const IMPROBABLE = 1 / 10_000;

function few(items: string[]): string {
  const others = items.length - MOST_NAMED;
  return listed(others > 0 ? [...items.slice(0, MOST_NAMED), counted(others, 'other')] : items);
}

/** What one player gives and another gets counts once. */
function moved(deltas: number[]): number {
  const sum = (sign: number): number => deltas.reduce((total, delta) => total + Math.max(0, sign * delta), 0);
  return Math.max(sum(1), sum(-1));
}

/** Puts players in one order, so that the same players are one set. */
function playersOf({ seats }: Game): string[] {
  return seats.map(({ playerId }) => playerId).sort();
}

/** Looks through a history for what the rules allow, and a person should look at. The history may be forged. */
export class Notices {
  private readonly noticeLog = new NoticeLog();
  private readonly duels = new Duels();
  /** From each open game to those for whom another key has moved in it. */
  private readonly playedFor = new Map<string, Set<string>>();
  /** Removed players, by the lookup form of their names. */
  private readonly removed = new Map<string, Player>();
  private readonly throws = new Map<string, number>();
  /** What happens meanwhile is remembered, but is not itself noticed. */
  isPaused = false;

  constructor(
    private readonly state: TrackedState,
    private readonly participants: Participants,
  ) {}

  applied(events: readonly LedgerEvent[], changes: readonly Change[], command?: Command): void {
    const [first] = events;
    if (!first) return;
    for (const change of changesTo('players', changes)) this.seeName(change);
    if (this.isPaused) return;
    if (command) this.seeCommand(command, first, events);
    for (const { type, data, position } of events) {
      if (type === 'GameCancelled') this.playedFor.delete(data.gameId);
      const game = type === 'GamePlayed' && this.state.games.get(data.gameId);
      if (game) this.seeEnd(game, position);
    }
  }

  report(): Pick<AuditReport, 'notices' | 'noticesLeftOut'> {
    const bySet = new Map<string, Notice>();
    for (const tally of this.noticeLog.all.values()) {
      const detail = this.detailOf(tally);
      if (detail === undefined) continue;
      const { code, playerIds, points, positions, gameIds } = tally;
      const notice = { code, playerIds, points, positions, gameIds, detail };
      const key = code + playerIds.toSorted().join();
      const other = bySet.get(key);
      bySet.set(key, other ? merged(other, notice) : notice);
    }
    const oneSided = this.duels.notices((id) => this.participants.nameOf(id));
    const all = [...bySet.values(), ...oneSided].sort((a, b) => b.points - a.points);
    const noticesLeftOut = all.length - MOST_NOTICES;
    return { notices: all.slice(0, MOST_NOTICES), ...(noticesLeftOut > 0 && { noticesLeftOut }) };
  }

  private seeName({ before, after, position }: Change<'players'>): void {
    if (!after) return;
    if (before?.status === 'active' && after.status === 'removed')
      this.removed.set(lookupName(after.name), after);
    if (this.removed.size === 0 || before?.nameDigest === after.nameDigest) return;
    const gone = this.removed.get(lookupName(after.name));
    if (!gone || after.points <= gone.points || this.isPaused) return;
    this.removed.delete(lookupName(after.name));
    this.noticeLog.add('rejoined', [gone.id, after.id], { position, points: after.points - gone.points });
  }

  private seeCommand(
    command: Command,
    { position, actor }: LedgerEvent,
    events: readonly LedgerEvent[],
  ): void {
    const { gameId, playerId } = command as { gameId?: string; playerId?: string };
    if (command.type === 'CorrectPoints' || command.type === 'VoidGame') {
      if (!this.state.league.get(THE_LEAGUE)?.closed) return;
      const game = this.state.games.get(gameId ?? '');
      const points = moved(events.flatMap(({ type, data }) => (type === 'PointsChanged' ? data.delta : [])));
      this.noticeLog.add('after-close', game ? playersOf(game) : [playerId ?? ''], {
        position,
        points,
        gameId,
        actor,
      });
    } else if (gameId && playerId && definitionOf(command).playerMay) {
      const keyIds = this.state.players.get(playerId)?.keyIds ?? [];
      if (keyIds.length === 0 || keyIds.includes(keyIdOf(actor) ?? '')) return;
      this.noticeLog.add('played-for', [playerId], { position, points: 0, gameId, actor });
      this.playedFor.set(gameId, (this.playedFor.get(gameId) ?? new Set<string>()).add(playerId));
    }
  }

  private seeEnd(game: Game, position: number): void {
    const { id: gameId, seats, bid } = game;
    const points = moved(seats.map(({ delta = 0 }) => delta));
    if (game.debug && points > 0)
      this.noticeLog.add('debug-game', playersOf(game), { position, points, gameId });
    this.duels.seeEnd(game, position);
    const winners = seats.filter(({ result }) => result === 'win');
    for (const { playerId, forfeited, result, delta = 0 } of seats) {
      if (this.playedFor.get(gameId)?.has(playerId))
        this.noticeLog.of('played-for', [playerId]).points += Math.abs(delta);
      for (const winner of forfeited && bid > 0 ? winners : []) {
        const share = Math.floor(bid / winners.length);
        this.noticeLog.add('points-passed', [playerId, winner.playerId], { position, points: share, gameId });
      }
      if (game.kind !== 'rock-paper-scissors' || !game.lastMove) continue;
      this.throws.set(playerId, (this.throws.get(playerId) ?? 0) + 1);
      if (result === 'win') this.noticeLog.add('improbable-luck', [playerId], { position, points, gameId });
    }
    this.playedFor.delete(gameId);
  }

  /** Nothing, if too little was seen. */
  private detailOf({ code, playerIds, times, points, actors }: NoticeTally): string | undefined {
    const names = playerIds.map((id) => this.participants.nameOf(id));
    const [name = '', other = ''] = names;
    const amount = counted(points, 'point');
    const by = few(actors.map((actor) => actorText(this.participants.by(actor))));
    switch (code) {
      case 'debug-game':
        return `${amount} moved in ${counted(times, 'debug game')} of ${few(names)}, whose secret organisers could see.`;
      case 'played-for':
        return `${name} had a key of their own, yet ${by} bid or moved for them ${counted(times, 'time')}. Those games moved ${amount}.`;
      case 'points-passed':
        return times < FORFEITS_OF_NOTE
          ? undefined
          : `${name} forfeited ${times} staked games that ${other} won, which passed ${amount}.`;
      case 'rejoined':
        return `${name} was removed, and the same name came back with ${amount} more.`;
      case 'after-close':
        return `While the league was closed, ${by} moved ${amount} of ${few(names)}, by ${times === 1 ? 'a correction or void' : `${times} corrections or voids`}.`;
      case 'improbable-luck': {
        const throws = this.throws.get(playerIds[0] ?? '') ?? 0;
        if (chanceOfWinning(times, throws) * this.throws.size >= IMPROBABLE) return undefined;
        return `${name} beat the computer's hand in ${times} of ${throws} throws, for ${amount}. Chance gives that in fewer than one league in 10,000.`;
      }
    }
  }
}
