import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { TournamentHandler } from '../tournament-handler.js';

export class LeaveTournament extends ruleCommand('LeaveTournament') {}

@CommandHandler(LeaveTournament)
export class LeaveTournamentHandler extends TournamentHandler {}
