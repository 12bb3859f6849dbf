import { Injectable } from '@nestjs/common';
import type { Command } from '../../domain/rulebook.js';
import { Ledger } from '../../event-store/ledger.js';
import type { JsonResponse } from '../../event-store/submission.js';
import type { RuleCommand } from '../../http/rule-command.js';
import { viewerOf } from './game-presenter.js';
import { GameReader } from './game-reader.js';

type OfAGame = Command & { gameId: string; playerId?: string };

/** Hands a command to its rule, and answers with the game as its player sees it. */
@Injectable()
export class GameHandler {
  constructor(
    private readonly ledger: Ledger,
    private readonly reader: GameReader,
  ) {}

  execute({ context, command }: RuleCommand<OfAGame>): Promise<JsonResponse> {
    const answer = this.reader.answerOf(command.gameId, viewerOf(context.caller, command.playerId));
    return this.ledger.submit({ context, command, ...answer });
  }
}
