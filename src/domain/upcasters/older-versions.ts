// Every version of an event but today's. Stored logs hold these, so an entry is never changed or taken out, and it
// takes no shape or default from a feature, which may change. To give an event a new version, append its present shape.
import { type TProperties, type TSchema, Type } from '@sinclair/typebox';
import {
  exactly,
  flag,
  hex32,
  instant,
  jsonObject,
  type JsonObject,
  matching,
  oneOf,
  uuid,
  whole,
} from '../fields.js';

export interface OlderVersion {
  shape: TSchema;
  /** Gives the data of the next version. Without it, the data is that already. */
  upcast?: (data: JsonObject) => JsonObject;
}

function version(fields: TProperties, upcast?: OlderVersion['upcast']): OlderVersion {
  return { shape: exactly(fields), upcast };
}

const optional = (shape: TSchema): TSchema => Type.Optional(shape);
const slug = matching(/^[a-z0-9-]{1,64}$/);
const amount = whole(0, 10 ** 15);
const turnSeconds = whole(1, 2_592_000);
const firstKind = oneOf(['rock-paper-scissors', 'code-break', 'word-zap']);

const firstSettings = version(
  { public: flag, closed: flag, startingPoints: amount, turnSeconds },
  (data) => ({
    ...{ selfRename: false, games: null, outsideGames: [], maxBid: null, gamesPerDay: null, topUp: null },
    ...{ timeZone: 'UTC', homeBoard: 'points', ...data },
  }),
);

const named = { playerId: uuid, nameDigest: hex32 };
const imported = { ...named, played: amount, won: amount, lost: amount, tied: amount, points: amount };
/** `apart` marked the second of two names that differ only by a dotless ı. */
const apart = optional(Type.Literal(true));
const withoutApart = ({ apart, ...data }: JsonObject): JsonObject => data;
const grouped = { apart, groupDigest: optional(hex32) };
const added = { ...named, points: amount, ...grouped, invitationId: optional(uuid) };

const opened = {
  gameId: uuid,
  rules: whole(1),
  commitment: hex32,
  seats: whole(1, 32),
  turnSeconds,
  debug: flag,
};
const results = Type.Array(exactly({ playerId: uuid, result: oneOf(['win', 'loss', 'tie']) }));
const ended = { gameId: uuid, seed: hex32 };
const entrants = Type.Array(uuid, { maxItems: 512 });

/** By type, from version 1 up. Today's version is the next. */
export const OLDER_VERSIONS = new Map<string, OlderVersion[]>(
  Object.entries({
    LeagueCreated: [firstSettings],
    LeagueConfigured: [firstSettings],
    KeyIssued: [
      version({ keyId: uuid, role: oneOf(['organiser', 'auditor', 'player']), playerId: optional(uuid) }),
      version({
        keyId: uuid,
        role: oneOf(['organiser', 'auditor', 'player', 'scorer']),
        playerId: optional(uuid),
        labelDigest: optional(hex32),
      }),
    ],
    PlayerAdded: [version({ ...named, points: amount }), version(added), version(added, withoutApart)],
    PlayerImported: [version(imported), version({ ...imported, ...grouped }, withoutApart)],
    PlayerRenamed: [version(named), version({ ...named, apart }, withoutApart)],
    GameOpened: [
      version(
        { ...opened, kind: firstKind, dictionary: optional(matching(/^(none|[0-9a-f]{64})$/)) },
        ({ dictionary, ...data }) => (dictionary === undefined ? data : { ...data, terms: { dictionary } }),
      ),
      version({ ...opened, kind: slug, terms: optional(jsonObject) }),
    ],
    TurnExtended: [version({ gameId: uuid, waitedMs: whole(1) })],
    SeatForfeited: [
      version({ gameId: uuid, playerId: uuid, reason: oneOf(['resigned', 'timeout', 'removed']) }),
    ],
    GameCancelled: [
      version(ended),
      version({ ...ended, reason: optional(oneOf(['abandoned', 'rules-missing', 'rules-failed'])) }),
    ],
    GamePlayed: [
      version({ ...ended, results, kind: firstKind }),
      version({ ...ended, results, kind: slug }),
      version({
        gameId: uuid,
        results,
        kind: slug,
        seed: optional(hex32),
        cut: optional(Type.Literal(true)),
      }),
    ],
    SeasonScheduled: [
      version({
        label: slug,
        endsAt: instant,
        then: oneOf(['continue', 'reset', 'close']),
        repeat: optional(oneOf(['weekly', 'monthly'])),
      }),
    ],
    GameVoided: [version({ gameId: uuid, noteDigest: hex32 })],
    PointsChanged: [
      version({
        playerId: uuid,
        delta: whole(Number.MIN_SAFE_INTEGER),
        points: whole(),
        gameId: optional(uuid),
        noteDigest: optional(hex32),
        reason: oneOf(['game', 'void', 'correction']),
      }),
    ],
    TournamentCreated: [
      version({
        label: slug,
        kind: slug,
        rules: optional(whole(1)),
        terms: optional(jsonObject),
        format: oneOf(['round-robin', 'swiss', 'knockout']),
        playerIds: entrants,
        rounds: optional(whole(1, 512)),
        gamesPerPairing: whole(1, 20),
        turnSeconds,
        startsAt: optional(instant),
      }),
    ],
    TournamentEntered: [version({ label: slug, playerId: uuid })],
    TournamentStarted: [version({ label: slug, playerIds: entrants, rounds: whole(1) })],
    RoundOpened: [
      version({
        label: slug,
        round: whole(1),
        pairings: Type.Array(Type.Array(uuid, { minItems: 1, maxItems: 2 }), { maxItems: 512 }),
      }),
    ],
    TournamentFinished: [
      version({
        label: slug,
        standings: Type.Array(exactly({ playerId: uuid, rank: whole(1), halves: whole() }), {
          maxItems: 512,
        }),
      }),
    ],
    TournamentCancelled: [version({ label: slug, reason: optional(oneOf(['too-few', 'closed', 'season'])) })],
  }),
);
