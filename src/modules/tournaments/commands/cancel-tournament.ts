import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { TournamentHandler } from '../tournament-handler.js';

export class CancelTournament extends ruleCommand('CancelTournament') {}

@CommandHandler(CancelTournament)
export class CancelTournamentHandler extends TournamentHandler {}
