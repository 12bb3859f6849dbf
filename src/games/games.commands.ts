import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as timeOrderedId } from 'uuid';
import { commitmentOf } from '../chain/draws.js';
import { saltText } from '../chain/texts.js';
import type { Caller, CallerEnvelope } from '../http/caller.js';
import { Ledger } from '../ledger/ledger.js';
import { Dealer } from '../ledger/providers.js';
import type { Answer } from '../ledger/submission.js';
import type { JsonObject } from '../rules/fields.js';
import { invalidField } from '../rules/refusal.js';
import { viewerOf } from './game-presenter.js';
import { GameReader } from './game-reader.js';
import type { BidDto, SeatDto, TurnDto, VoidDto } from './games.dto.js';

export function seatTaker({ caller }: { caller?: Caller }, { playerId = caller?.playerId }: SeatDto): string {
  if (playerId === undefined)
    throw invalidField('playerId', "playerId is required, unless the key is a player's.");
  return playerId;
}

export class PlaceBid extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly bid: BidDto,
  ) {
    super();
  }
}

@CommandHandler(PlaceBid)
export class PlaceBidHandler implements ICommandHandler<PlaceBid> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
    private readonly dealer: Dealer,
  ) {}

  execute({ envelope, bid: body }: PlaceBid): Promise<Answer> {
    const { kind, bid, debug = false, seats, nonce, dictionary, invited } = body;
    const playerId = seatTaker(envelope, body);
    const terms = dictionary === undefined ? body.terms : { ...body.terms, dictionary };
    // Ids in time order keep a league's games together in every index, and give lists their order.
    const gameId = timeOrderedId();
    const seed = this.dealer.newSeed();
    return this.ledger.submit({
      envelope,
      command: {
        type: 'PlaceBid',
        gameId,
        kind,
        playerId,
        bid,
        commitment: commitmentOf(seed),
        debug,
        seats,
        terms,
        nonce,
        invited,
      },
      seeds: [{ gameId, seed }],
      ...this.reader.answerOf(gameId, viewerOf(envelope.caller, playerId)),
    });
  }
}

export class JoinGame extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly gameId: string,
    readonly seat: SeatDto,
  ) {
    super();
  }
}

@CommandHandler(JoinGame)
export class JoinGameHandler implements ICommandHandler<JoinGame> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({ envelope, gameId, seat }: JoinGame): Promise<Answer> {
    const playerId = seatTaker(envelope, seat);
    return this.ledger.submit({
      envelope,
      command: { type: 'JoinGame', gameId, playerId, nonce: seat.nonce },
      ...this.reader.answerOf(gameId, viewerOf(envelope.caller, playerId)),
    });
  }
}

export class MakeMove extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly gameId: string,
    readonly acting: TurnDto,
    readonly move: JsonObject,
    /** Given by a route that serves one kind of game. */
    readonly kind?: string,
  ) {
    super();
  }
}

@CommandHandler(MakeMove)
export class MakeMoveHandler implements ICommandHandler<MakeMove> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({ envelope, gameId, acting: { playerId, turn }, move, kind }: MakeMove): Promise<Answer> {
    return this.ledger.submit({
      envelope,
      command: { type: 'MakeMove', gameId, playerId, turn, move, kind },
      ...this.reader.answerOf(gameId, viewerOf(envelope.caller, playerId)),
    });
  }
}

export class Resign extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly gameId: string,
    readonly acting: TurnDto,
  ) {
    super();
  }
}

@CommandHandler(Resign)
export class ResignHandler implements ICommandHandler<Resign> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({ envelope, gameId, acting: { playerId, turn } }: Resign): Promise<Answer> {
    return this.ledger.submit({
      envelope,
      command: { type: 'Resign', gameId, playerId, turn },
      ...this.reader.answerOf(gameId, viewerOf(envelope.caller, playerId)),
    });
  }
}

export class VoidGame extends Command<Answer> {
  constructor(
    readonly envelope: CallerEnvelope,
    readonly gameId: string,
    readonly voiding: VoidDto,
  ) {
    super();
  }
}

@CommandHandler(VoidGame)
export class VoidGameHandler implements ICommandHandler<VoidGame> {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({ envelope, gameId, voiding }: VoidGame): Promise<Answer> {
    const text = saltText(voiding.note, voiding.private);
    return this.ledger.submit({
      envelope,
      command: { type: 'VoidGame', gameId, noteDigest: text.digest, partial: voiding.partial },
      texts: [text],
      ...this.reader.answerOf(gameId, viewerOf(envelope.caller)),
    });
  }
}
