// A season ends in steps, which the service takes in one transaction: games, the snapshot, the resets, and the end.
import { Type } from '@sinclair/typebox';
import { check, type Context, type Decision, defineCommand, recognisedBy } from '../command.js';
import { defineEvent, theGame, thePlayer } from '../event.js';
import { exactly, instant, matching, oneOf, uuid, whole } from '../fields.js';
import { cancellation, GameCancelled } from '../games/leaving.js';
import { GamePlayed, settle } from '../games/settlement.js';
import { SLUG_PATTERN } from '../limits.js';
import { SnapshotTaken } from '../snapshots/snapshots.js';
import {
  activePlayerOf,
  changeLeague,
  changePlayer,
  type Game,
  gameOf,
  isAgainstComputer,
  isOpen,
  isOverdue,
  type League,
  leagueOf,
  type LeagueState,
  type References,
  type Season,
  SEASON_ENDS,
  type Snapshot,
} from '../state.js';
import {
  openGamesIn,
  openRoundIds,
  openRoundOf,
  type Tournament,
  tournamentOf,
} from '../tournaments/records.js';
import { counted, nameOf } from '../wording.js';
import { isOneRepeatAfter } from './repeats.js';
import { ENDING_WORDS } from './schedule.js';

/** The time at which the season's end cuts this game short, or `Infinity` if it does not. */
export function cutOffMs({ season }: Pick<League, 'season'>, { pairing }: Game): number {
  const isCut = season?.then === 'close' || (season?.then === 'reset' && pairing === undefined);
  return isCut ? Date.parse(season.endsAt) : Infinity;
}

export function overdueSeason(state: LeagueState, nowMs: number): Season | undefined {
  const { season } = leagueOf(state);
  return season && Date.parse(season.endsAt) <= nowMs ? season : undefined;
}

function endingSeason(state: LeagueState, { nowMs }: Context): Season {
  const season = overdueSeason(state, nowMs);
  check(season !== undefined, 'No season has reached its end.');
  return season;
}

export const PlayerReset = defineEvent({
  type: 'PlayerReset',
  shape: exactly({
    playerId: uuid,
    delta: whole(Number.MIN_SAFE_INTEGER),
    points: whole(),
    reason: Type.Literal('reset'),
  }),
  refers: thePlayer,
  evolve: (state, { playerId, points }, { position }) =>
    changePlayer(state, playerId, { points, reached: position, played: 0, won: 0, lost: 0, tied: 0 }),
  sentence: (data, page) =>
    `${nameOf(data, page)} starts the new season with ${counted(data.points, 'point')}.`,
});

export const SeasonEnded = defineEvent({
  type: 'SeasonEnded',
  shape: exactly({
    label: matching(SLUG_PATTERN),
    endsAt: instant,
    then: oneOf(SEASON_ENDS),
    nextEndsAt: Type.Optional(instant),
  }),
  evolve(state, { then, nextEndsAt: endsAt }, { position }) {
    const { season, closed, resetAt } = leagueOf(state);
    const series = season?.series && { ...season.series, number: season.series.number + 1 };
    changeLeague(state, {
      season:
        series && endsAt ? { label: `${series.stem}-${series.number}`, endsAt, then, series } : undefined,
      closed: closed || then === 'close',
      resetAt: then === 'reset' ? position : resetAt,
    });
  },
  sentence: ({ label, then }) => `The season "${label}" ended, and ${ENDING_WORDS[then]}.`,
});

export function cutShort(state: LeagueState, game: Game, context: Context): Decision {
  if (game.status !== 'playing') return [cancellation(game, 'season', context)];
  return settle(
    state,
    game,
    game.seats.map(() => (isAgainstComputer(game) ? 'loss' : 'tie')),
    context,
    true,
  );
}

const cutGame = defineCommand<{ type: 'CutGame'; gameId: string }>({
  type: 'CutGame',
  givenBy: 'system',
  needs: theGame,
  decide(state, { gameId }, context) {
    const [game, { then, endsAt }] = [gameOf(state, gameId), endingSeason(state, context)];
    check(
      then !== 'continue' && isOpen(game) && game.pairing === undefined,
      "The season's end does not cut this game short.",
    );
    check(!isOverdue(game, Date.parse(endsAt) - 1), "This game's deadline came before the season's end.");
    return cutShort(state, game, context);
  },
  beginsWith: [GamePlayed.type, GameCancelled.type],
  recognise([first]) {
    const isCut = GamePlayed.dataOf(first)?.cut ?? GameCancelled.dataOf(first)?.reason === 'season';
    return isCut ? (first.data as { gameId: string }) : undefined;
  },
});

function runningTournaments(state: LeagueState): Tournament[] {
  return (leagueOf(state).running ?? []).map((label) => tournamentOf(state, label));
}

const snapshotSeason = defineCommand<{ type: 'SnapshotSeason'; snapshot: Snapshot }>({
  type: 'SnapshotSeason',
  givenBy: 'system',
  needs: ({ snapshot }) => ({ snapshots: [snapshot.label] }),
  *thenNeeds(state) {
    yield { tournaments: leagueOf(state).running };
    yield { pairings: runningTournaments(state).flatMap(openRoundIds) };
  },
  *decide(state, { snapshot }, context) {
    const { label, then } = endingSeason(state, context);
    const position = context.replay?.next?.position ?? snapshot.position + 1;
    check(
      snapshot.label === label && !state.snapshots.get(label) && position === snapshot.position + 1,
      "This is not the season's final board.",
    );
    const running = runningTournaments(state);
    const playingOn = openGamesIn(running.flatMap((tournament) => openRoundOf(state, tournament)));
    check(
      then === 'continue' ||
        (snapshot.openGames === playingOn.length && (then === 'reset' || running.length === 0)),
      "The season's games and tournaments are not over.",
    );
    yield SnapshotTaken.of(snapshot);
  },
  beginsWith: [SnapshotTaken.type],
  recognise: ([first]) => (first.actor === 'system' ? { snapshot: first.data as Snapshot } : undefined),
});

function* theSnapshot(state: LeagueState): Iterable<References> {
  yield { snapshots: [leagueOf(state).season?.label ?? ''] };
}

const resetPlayers = defineCommand<{ type: 'ResetPlayers'; playerIds: string[] }>({
  type: 'ResetPlayers',
  givenBy: 'system',
  needs: ({ playerIds }) => ({ players: playerIds }),
  thenNeeds: theSnapshot,
  *decide(state, { playerIds }, context) {
    const { label, then } = endingSeason(state, context);
    const points = leagueOf(state).startingPoints;
    for (const playerId of playerIds) {
      const player = activePlayerOf(state, playerId);
      check(
        then === 'reset' && !player.banned && player.reached <= (state.snapshots.get(label)?.position ?? 0),
        "The season's end does not reset this player now.",
      );
      yield PlayerReset.of({ playerId, delta: points - player.points, points, reason: 'reset' });
    }
  },
  beginsWith: [PlayerReset.type],
  recognise: (events) => ({
    playerIds: events.flatMap((event) => PlayerReset.dataOf(event)?.playerId ?? []),
  }),
});

function follows({ endsAt, series }: Season, nextEndsAt: string | undefined): boolean {
  if (!series || nextEndsAt === undefined) return !series && nextEndsAt === undefined;
  return isOneRepeatAfter(endsAt, series.repeat, nextEndsAt);
}

const endSeason = defineCommand<{ type: 'EndSeason'; nextEndsAt?: string }>({
  type: 'EndSeason',
  givenBy: 'system',
  thenNeeds: theSnapshot,
  due: (state, nowMs) => overdueSeason(state, nowMs) && { type: 'EndSeason' },
  steps: [
    'ExtendTurn',
    'ExpireGame',
    'CancelTournament',
    cutGame.type,
    snapshotSeason.type,
    resetPlayers.type,
  ],
  *decide(state, { nextEndsAt }, context) {
    const season = endingSeason(state, context);
    const { label, endsAt, then } = season;
    const snapshot = state.snapshots.get(label);
    check(snapshot !== undefined, 'The season has no snapshot.');
    // Only resets can lie between the two, and nobody is reset twice, so their number shows that nobody was spared.
    const position = snapshot.position + 2 + (then === 'reset' ? snapshot.players : 0);
    check((context.replay?.next?.position ?? position) === position, 'Not every player was reset.');
    check(follows(season, nextEndsAt), 'The next season does not end when this one repeats.');
    yield SeasonEnded.of({ label, endsAt, then, nextEndsAt });
  },
  ...recognisedBy(SeasonEnded),
});

export const SEASON_ENDINGS = {
  events: [PlayerReset, SeasonEnded],
  commands: [cutGame, snapshotSeason, resetPlayers, endSeason],
};
