export const LIMITS = {
  nameCharacters: 100,
  externalIdCharacters: 200,
  noteCharacters: 1_000,
  turnSeconds: 30 * 24 * 60 * 60,
  idempotencyKeyCharacters: 200,
  bid: 10 ** 12,
  /** With bids of at most 10^12, every sum stays exact in a JavaScript number. */
  points: 10 ** 15,
  /** Room is left above this total for all that a player's open games can win. */
  pointsAfterVoid: 8 * 10 ** 15,
  /** Games played, won, lost or tied, as a file may state them. */
  gameCount: 10 ** 15,
  openGamesPerPlayer: 20,
  keysPerPlayer: 100,
  seats: 32,
  /** A player's record holds the time of each of the day's games. */
  gamesPerDay: 1_000,
  /** A player's stock of second thoughts, and how long one takes to come back. */
  secondThoughts: 100,
  secondThoughtSeconds: 60,
  kindsOfGame: 100,
  scoreCharacters: 40,
  refCharacters: 200,
  scoreBoards: 1_000,
  boardsInARun: 20,
  scoreDecimals: 6,
  /** A value times 10^decimals. Any 15 digits survive as a JavaScript number. */
  scoreUnits: 10 ** 15 - 1,
  metadataCharacters: 2_000,
  queueSeconds: 120,
  /** The terms as JSON, which are part of an index's key. */
  queueTermsCharacters: 500,
  entrants: 512,
  entrantsOfARoundRobin: 64,
  gamesPerPairing: 1_000,
  absencesInATournament: 2_000,
  runningTournaments: 20,
  /** After so many moves, the seats still playing tie. */
  movesInAGame: 10_000,
  /** What players get with every move lists only the latest of an open game's moves. */
  movesInAnAnswer: 500,
  legalMoves: 10_000,
  /** How long a game's own code may take to judge one move, or for any other call. */
  moveMs: 250,
  /** The same in a replay, which also judges games from before there was a limit. */
  replayedMoveMs: 10_000,
  /** A game's state, as V8 serialises it. */
  stateBytes: 2 ** 20,
  /** A seat's score, above or below 0. */
  gameScore: 10 ** 11,
  /** The JSON of a move, a game's terms, or what chance added. */
  moveCharacters: 1_000,
  viewCharacters: 64 * 1024,
  /** Only an import has more events. Removing a player from 20 full games takes under a thousand. */
  eventsInACommand: 2_000,
  jsonBodyBytes: 64 * 1024,
  auditBodyBytes: 1024 * 1024,
  importBytes: 16 * 1024 * 1024,
  importPlayers: 200_000,
  pageRows: 1_000,
  waitingCommands: 10_000,
  waitingCommandsPerPlayer: 100,
} as const;

export const DAY_MS = 24 * 60 * 60 * 1000;

/** A league's slug or a snapshot's label. */
export const SLUG_PATTERN = /^[a-z0-9-]{1,64}$/;
