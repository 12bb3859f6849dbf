import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { TournamentHandler } from '../tournament-handler.js';

export class EnterTournament extends ruleCommand('EnterTournament') {}

@CommandHandler(EnterTournament)
export class EnterTournamentHandler extends TournamentHandler {}
