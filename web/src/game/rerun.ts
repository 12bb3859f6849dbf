import type { Game, PlayedMove } from '../../../src/client/index.js';
import { isSameJson, type JsonObject } from '../../../src/domain/fields.js';
import { GAMES_WITHOUT_WORDS } from '../../../src/domain/games/built-in/index.js';
import type { Draw, Rules } from '../../../src/domain/games/game-definition.js';
import { type Notation, notationOf } from '../../../src/domain/games/notation.js';
import { Referee } from '../../../src/domain/games/referee.js';
import { afterForfeit, afterMove, firstTurn, playerIdsAt, seatOf } from '../../../src/domain/games/turns.js';
import { Refusal } from '../../../src/domain/refusal.js';
import type { Game as GameRecord, Result } from '../../../src/domain/state.js';
import { bareMovesOf, type Racks } from './sighting.js';

/** The API shows a move mixed with what chance added. This is the player's part. */
function choiceIn(played: PlayedMove): JsonObject {
  if ('hand' in played) return { hand: played.hand };
  if ('guess' in played) return { guess: played.guess };
  return 'word' in played ? { word: played.word } : { pass: true };
}

/** A built-in game, played again by its own definition from the revealed seed. No clock runs in it. */
export class Rerun {
  private readonly start: GameRecord;
  private readonly notation: Notation;

  constructor(
    private readonly game: Game,
    private readonly rules: Rules,
    private readonly draw: Draw,
  ) {
    const { id, kind, bid, commitment, debug, capacity, terms, queued } = game;
    const seats = game.seats.map(({ playerId }) => ({ playerId }));
    const seated: GameRecord = {
      ...{ id, kind, rules: rules.rules, bid, commitment, debug, capacity, terms, seats, queued },
      ...{ status: 'waiting', turnSeconds: 0, turn: 1, toMove: [], firstSeat: 0, round: 1, openedAtMs: 0 },
    };
    this.notation = notationOf(GAMES_WITHOUT_WORDS, game);
    const deal = this.referee(seated).deal();
    this.start = firstTurn({ ...seated, deal }, Number(deal.firstSeat ?? 0), 0);
  }

  /** Whether the players' choices lead to every outcome, and to the racks that were shown on the way. */
  gives(moves: PlayedMove[], racks: Racks = {}): boolean {
    let record: GameRecord | undefined = this.start;
    for (const [made, played] of moves.entries()) {
      if (!record || !this.holds(record, racks[made])) return false;
      record = this.after(record, played);
    }
    return record !== undefined && this.holds(record, racks[moves.length]);
  }

  /** What the moves lead to: nothing, unless they are all legal and end the game. */
  results(): Result[] | undefined {
    const played = bareMovesOf(this.game).reduce<GameRecord | undefined>(
      (record, move) => record && this.after(record, move),
      this.start,
    );
    const seats = this.game.seats.map(({ playerId, forfeited }) => ({
      playerId,
      forfeited: forfeited || undefined,
    }));
    return played && this.referee({ ...played, seats }).results();
  }

  /** A Game does not say when a seat forfeited, so any that did may have done so before the first move. */
  givesFirstMover(): boolean {
    const [first] = this.game.moves;
    if (!first || !('playerId' in first)) return true;
    const leavers = this.game.seats.filter(
      ({ playerId, forfeited }) => forfeited && playerId !== first.playerId,
    );
    const record = leavers.reduce((rest, { playerId }) => afterForfeit(rest, playerId, 0), this.start);
    return playerIdsAt(record, record.toMove).includes(first.playerId);
  }

  private holds(record: GameRecord, racks: string[] | undefined): boolean {
    if (!racks) return true;
    const { state } = this.referee(record);
    return racks.every((letters, seat) => letters === this.notation.shownSeat?.(state, seat).letters);
  }

  /** Nothing, if the rules refuse the move or give another outcome. */
  private after(record: GameRecord, played: PlayedMove): GameRecord | undefined {
    const seat = 'playerId' in played ? seatOf(record, played.playerId) : 0;
    const playerId = record.seats[seat]?.playerId;
    if (playerId === undefined) return undefined;
    try {
      const next = afterMove(record, seat, this.referee(record).log(seat, { move: choiceIn(played) }), 0);
      const shown = next.lastMove && this.notation.shownMove(next.lastMove, playerId);
      return isSameJson(shown, played) ? next : undefined;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  private referee(record: GameRecord): Referee {
    return new Referee(this.rules, record, this.draw);
  }
}
