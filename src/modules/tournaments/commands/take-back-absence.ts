import { CommandHandler } from '@nestjs/cqrs';
import { ruleCommand } from '../../../http/rule-command.js';
import { TournamentHandler } from '../tournament-handler.js';

export class TakeBackAbsence extends ruleCommand('TakeBackAbsence') {}

@CommandHandler(TakeBackAbsence)
export class TakeBackAbsenceHandler extends TournamentHandler {}
