import { REPEATS, SEASON_ENDS } from '../rules/state.js';
import { TOURNAMENT_FORMATS, TOURNAMENT_STATUSES } from '../rules/tournaments/records.js';
import {
  choice,
  decimal,
  flag,
  id,
  instant,
  integer,
  json,
  kind,
  list,
  object,
  text,
} from './schema-parts.js';

const name = text('Lisa Smith');
const board = text('code-break', '`points`, or a kind of game.');
const title = text('Code Break');
const [rank, rating, played] = [integer(1), integer(1190), integer(1)];

export const CONTEST_COMPONENTS = {
  Board: object({ board, title, players: integer(3) }),
  RatedPlayer: object(
    {
      id,
      name,
      rank,
      rating,
      mu: decimal(27.6354),
      sigma: decimal(8.0659),
      played,
      won: integer(1),
      lost: integer(0),
      tied: integer(0),
    },
    { group: text('7B') },
  ),
  PlayerRating: object({
    board,
    title,
    rank,
    rating,
    played,
    games: list(object({ gameId: id, at: instant, rating, change: integer(190) })),
  }),
  Group: object({ group: text('7B'), players: integer(28), mean: decimal(104.5) }),
  Season: object(
    {
      label: text('spring'),
      endsAt: instant,
      then: choice(SEASON_ENDS),
      status: choice(['coming', 'ended']),
      winners: list(object({ board, playerId: id, name })),
    },
    { repeat: choice(REPEATS) },
  ),
  Tournament: object(
    {
      label: text('spring'),
      kind,
      format: choice(TOURNAMENT_FORMATS),
      status: choice(TOURNAMENT_STATUSES),
      gamesPerPairing: integer(1),
      turnSeconds: integer(60),
      outside: flag(false),
      rounds: list(
        object({
          pairings: list(
            object({
              playerIds: list(id),
              gameIds: list(id),
              points: list(decimal(0.5)),
              decided: flag(true),
            }),
          ),
        }),
      ),
      standings: list(
        object({
          playerId: id,
          name,
          rank,
          score: decimal(2.5),
          tieBreaks: list(decimal(4)),
          withdrawn: flag(false),
        }),
      ),
    },
    { terms: json("The game's own options."), startsAt: instant, plannedRounds: integer(3) },
  ),
};
