import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { TournamentHandler } from '../tournament-handler.js';

export class StartTournament extends ruleCommand('StartTournament') {}

@CommandHandler(StartTournament)
export class StartTournamentHandler extends TournamentHandler {}
