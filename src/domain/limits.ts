export const LIMITS = {
  nameCharacters: 100,
  externalIdCharacters: 200,
  noteCharacters: 1_000,
  turnSeconds: 30 * 24 * 60 * 60,
  idempotencyKeyCharacters: 200,
  bid: 10 ** 12,
  /** With bids of at most 10^12, every sum stays exact in a JavaScript number. */
  points: 10 ** 15,
  /** Room is left above it for all that a player's open games can win. */
  pointsAfterVoid: 8 * 10 ** 15,
  /** Games played, won, lost or tied, as a file may state them. */
  gameCount: 10 ** 15,
  openGamesPerPlayer: 20,
  keysPerPlayer: 100,
  seats: 32,
  /** A player's record holds the time of each. */
  gamesPerDay: 1_000,
  kindsOfGame: 100,
  scoreCharacters: 40,
  refCharacters: 200,
  queueSeconds: 120,
  /** As JSON. They are part of an index's key. */
  queueTermsCharacters: 500,
  entrants: 512,
  entrantsOfARoundRobin: 64,
  gamesPerPairing: 20,
  runningTournaments: 20,
  /** After so many, the seats still playing tie. */
  movesInAGame: 10_000,
  legalMoves: 10_000,
  /** As JSON: a move, a game's terms, or what chance added. */
  moveCharacters: 1_000,
  viewCharacters: 64 * 1024,
  /** Only an import has more. Removing a player from 20 full games takes under a thousand. */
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
