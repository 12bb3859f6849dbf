import type { JsonObject } from '../../../domain/fields.js';
import {
  CANCELLATION_REASONS,
  EARLY_END_REASONS,
  SCORINGS,
  TOURNAMENT_FORMATS,
  TOURNAMENT_STATUSES,
} from '../../../domain/tournaments/shapes.js';
import { choice, ID, INSTANT, JSON_OBJECT, KIND, Maybe, Shown } from '../../../http/answer-fields.js';

const REASONS = [...new Set([...CANCELLATION_REASONS, ...EARLY_END_REASONS])];

class TournamentReport {
  @Shown(ID) gameId!: string;
  @Shown(ID) reporterId!: string;
  @Shown([0.5], "What it would give, in the order of the pairing's `playerIds`.") points!: number[];
}

class TournamentAbsentee {
  @Shown(ID) playerId!: string;
  @Shown(0.5) points!: number;
}

class TournamentAbsence extends TournamentAbsentee {
  @Shown(2) round!: number;
}

class TournamentPairing {
  @Shown(1, 'From 1.') board!: number;
  @Shown(
    [ID],
    'The first moves first, and one alone has a bye. In a knockout, a place that nobody has reached is empty.',
  )
  playerIds!: string[];
  @Shown([ID]) gameIds!: string[];
  @Shown(
    [0.5],
    "So far, in the order of `playerIds`. With `scoring` by `scores`, the sums of the games' scores.",
  )
  points!: number[];
  @Shown(true) decided!: boolean;
  @Shown([ID], 'Those who did not come, or had withdrawn.') forfeited!: string[];
  @Maybe([ID], 'Those who withdrew from a table that plays on without them.') gone?: string[];
  @Maybe(TournamentReport, "A player's report, while it waits to be confirmed.") reported?: TournamentReport;
}

class TournamentRound {
  @Shown([TournamentPairing]) pairings!: TournamentPairing[];
  @Shown(false, 'An organiser set its pairings.') byHand!: boolean;
  @Shown([TournamentAbsentee], 'The entrants who were left out of it.') absent!: TournamentAbsentee[];
}

class TournamentStanding {
  @Shown(ID) playerId!: string;
  @Shown('Lisa Smith') name!: string;
  @Shown(1) rank!: number;
  @Shown(2.5) score!: number;
  @Shown([4.5]) tieBreaks!: number[];
  @Shown(false) withdrawn!: boolean;
}

export class Tournament {
  @Shown('spring') label!: string;
  @Shown(KIND) kind!: string;
  @Shown(choice(TOURNAMENT_FORMATS)) format!: (typeof TOURNAMENT_FORMATS)[number];
  @Shown(choice(TOURNAMENT_STATUSES)) status!: (typeof TOURNAMENT_STATUSES)[number];
  @Shown(choice(SCORINGS), 'What ranks the players.') scoring!: (typeof SCORINGS)[number];
  @Shown(2, 'Of a full table.') seats!: number;
  @Shown(false, 'A table may have one seat less. The start settles it.') smallerTables!: boolean;
  @Shown(1) gamesPerPairing!: number;
  @Shown(60) turnSeconds!: number;
  @Shown(false, 'Its games are played elsewhere.') outside!: boolean;
  @Shown([TournamentRound]) rounds!: TournamentRound[];
  @Shown([TournamentStanding]) standings!: TournamentStanding[];
  @Shown(false, 'Only an organiser opens its rounds.') hold!: boolean;
  @Shown(2, 'The version of the rules of pairing and ranking, which it keeps from its start.') rules!: number;
  @Shown([ID], 'Empty until it has finished.') winners!: string[];
  @Shown([TournamentAbsence], 'Those that were asked for, also for rounds to come.')
  absences!: TournamentAbsence[];
  @Maybe('Spring Open') title?: string;
  @Maybe(choice(REASONS), 'Why the service cancelled it, or why it finished without its last round.')
  reason?: (typeof REASONS)[number];
  @Maybe(JSON_OBJECT, "The game's own options.") terms?: JsonObject;
  @Maybe(INSTANT) startsAt?: string;
  @Maybe(3, 'How many it is to have. Before the start, how many were asked for.') plannedRounds?: number;
}
