export { GetTournament } from './queries/get-tournament.js';
export { TournamentsModule } from './tournaments.module.js';
