import { Command, CommandHandler } from '@nestjs/cqrs';
import { v7 as timeOrderedId } from 'uuid';
import { ENGLISH } from '../formats/dictionaries.js';
import { commitmentOf } from '../formats/draws.js';
import { saltText } from '../formats/texts.js';
import type { Write } from '../http/caller.js';
import { Ledger } from '../ledger/ledger.js';
import { Dealer } from '../ledger/providers.js';
import type { Answer, Order } from '../ledger/submission.js';
import type { Hand } from '../rules/games/rock-paper-scissors.js';
import { invalidField } from '../rules/refusal.js';
import { GamePresenter } from './game-presenter.js';
import type { BidDto, SeatDto, TurnDto } from './games.dto.js';

/** A command on one game, which answers with that game. */
abstract class GameCommand<Body> extends Command<Answer> {
  constructor(
    readonly write: Write,
    readonly gameId: string,
    readonly body: Body,
  ) {
    super();
  }

  abstract order(): Order;

  /** The player named, or else the caller's own. */
  protected actingPlayerId({ playerId }: { playerId?: string }): string | undefined {
    return playerId ?? this.write.caller.playerId;
  }
}

function seatTaker({ caller }: Write, { playerId = caller.playerId }: SeatDto): string {
  if (playerId === undefined)
    throw invalidField('playerId', "playerId is required, unless the key is a player's.");
  return playerId;
}

export class JoinGame extends GameCommand<SeatDto> {
  order(): Order {
    const { gameId, body } = this;
    return {
      command: { type: 'JoinGame', gameId, playerId: seatTaker(this.write, body), nonce: body.nonce },
    };
  }
}

export class ThrowHand extends GameCommand<TurnDto & { hand: Hand }> {
  order(): Order {
    const { playerId, turn, hand } = this.body;
    const move = { kind: 'rock-paper-scissors', hand } as const;
    return { command: { type: 'MakeMove', gameId: this.gameId, playerId, turn, move } };
  }
}

export class SubmitGuess extends GameCommand<TurnDto & { guess: string }> {
  order(): Order {
    const { playerId, turn, guess } = this.body;
    return {
      command: { type: 'MakeMove', gameId: this.gameId, playerId, turn, move: { kind: 'code-break', guess } },
    };
  }
}

export class PlayWord extends GameCommand<TurnDto & { word?: string }> {
  order(): Order {
    const { turn, word } = this.body;
    const playerId = this.actingPlayerId(this.body);
    return {
      command: { type: 'MakeMove', gameId: this.gameId, playerId, turn, move: { kind: 'word-zap', word } },
    };
  }
}

export class PassTurn extends PlayWord {}

export class Resign extends GameCommand<TurnDto> {
  order(): Order {
    const playerId = this.actingPlayerId(this.body);
    return { command: { type: 'Resign', gameId: this.gameId, playerId, turn: this.body.turn } };
  }
}

export class VoidGame extends GameCommand<{ note: string }> {
  order(): Order {
    const text = saltText(this.body.note);
    return { command: { type: 'VoidGame', gameId: this.gameId, noteDigest: text.digest }, texts: [text] };
  }
}

/** These commands differ only in the order that they give the ledger, so one handler's code serves each. */
function handlerOf(
  command: new (...args: never[]) => GameCommand<unknown>,
): new (...args: never[]) => object {
  @CommandHandler(command)
  class GameCommandHandler {
    constructor(
      private readonly ledger: Ledger,
      private readonly presenter: GamePresenter,
    ) {}

    execute(given: GameCommand<unknown>): Promise<Answer> {
      const { write, gameId } = given;
      return this.ledger.submit(write, {
        answer: this.presenter.answer(gameId, write.caller),
        ...given.order(),
      });
    }
  }
  return GameCommandHandler;
}

export class PlaceBid extends Command<Answer> {
  constructor(
    readonly write: Write,
    readonly bid: BidDto,
  ) {
    super();
  }
}

function dictionaryOf({
  kind,
  dictionary = kind === 'word-zap' ? 'english' : undefined,
}: BidDto): string | undefined {
  return dictionary === 'english' ? ENGLISH : dictionary;
}

@CommandHandler(PlaceBid)
class PlaceBidHandler {
  constructor(
    private readonly ledger: Ledger,
    private readonly presenter: GamePresenter,
    private readonly dealer: Dealer,
  ) {}

  execute({ write, bid: body }: PlaceBid): Promise<Answer> {
    const { kind, bid, debug = false, seats, nonce } = body;
    const playerId = seatTaker(write, body);
    // Ids in time order keep a league's games together in every index, and give lists their order.
    const gameId = timeOrderedId();
    const seed = this.dealer.newSeed();
    const [commitment, dictionary] = [commitmentOf(seed), dictionaryOf(body)];
    return this.ledger.submit(write, {
      command: { type: 'PlaceBid', gameId, kind, playerId, bid, commitment, debug, seats, dictionary, nonce },
      seed: { gameId, seed },
      answer: this.presenter.answer(gameId, write.caller),
    });
  }
}

export const GAME_COMMAND_HANDLERS = [
  PlaceBidHandler,
  ...[JoinGame, ThrowHand, SubmitGuess, PlayWord, PassTurn, Resign, VoidGame].map(handlerOf),
];
