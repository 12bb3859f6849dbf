import type * as Api from './contract.js';
import { ReceiptCheck } from './receipt-check.js';
import { TournamentsClient } from './tournaments.js';
import type { Paging } from './transport.js';
import { bodyOf } from './shorthand.js';
import { followEvents, type FollowOptions, readReport } from './streams.js';
import { type Call, type CallOptions, randomHex, type Transport } from './transport.js';

/** With a player's key, `playerId` may be left out. */
export interface Acting {
  playerId?: string;
  /** The turn that the move is meant for; any other is refused as `stale-turn`. */
  turn?: number;
}

export interface Bid {
  kind: Api.GameKind;
  playerId?: string;
  bid: number;
  debug?: boolean;
  seats?: number;
  dictionary?: 'none' | 'english';
  /** The game's own options. */
  terms?: Api.JsonObject;
  nonce?: string;
  /** The only players who may join. */
  invited?: string[];
}

export type QueueWish = Pick<Bid, 'kind' | 'playerId' | 'seats' | 'terms' | 'nonce'> & { bid?: number };

export interface BoardQuery extends Paging {
  around?: string;
  search?: string;
  q?: string;
  at?: Api.At;
  group?: string;
}

export interface ImportOptions extends Api.FileOptions {
  dryRun?: boolean;
  skipExisting?: boolean;
}

export interface GameFilter extends Paging {
  playerId?: string;
  status?: Api.GameStatus;
  kind?: Api.GameKind;
  turnOf?: string;
  debug?: boolean;
}

/** After `from`, and up to `to`. */
export interface Between {
  from?: Api.At;
  to?: Api.At;
}

export interface EventFilter extends Paging, Between {
  after?: number;
  /** The hash at `after`. If the log has another there, the answer is `history-changed`. */
  hash?: string;
  /** `admin`, `system` or `key:ID`. */
  actor?: string;
  playerId?: string;
  /** As `playerId`, with the voiding and cancelling of that player's games, which name nobody. */
  involving?: string;
  gameId?: string;
  type?: Api.EventType;
  /** `oldest` first by default. */
  order?: 'oldest' | 'newest';
}

export interface LongOptions extends CallOptions {
  onProgress?: (progress: Api.Progress) => void;
}

type Written<T = object> = Promise<Api.Receipted<T>>;

const segment = encodeURIComponent;

/** A repeat under the caller's own idempotency key must be the same request, so it cannot draw a new nonce. */
function withNonce<Body extends { nonce?: string }>(body: Body, options?: CallOptions): Body {
  if (body.nonce !== undefined) return body;
  if (options?.idempotencyKey === undefined) return { ...body, nonce: randomHex() };
  throw new TypeError(
    'With your own idempotencyKey, give a nonce too (see randomHex), and keep the two together.',
  );
}

function isAlone({ kind, seats }: Bid): boolean {
  return seats === 1 || kind === 'rock-paper-scissors' || kind === 'code-break';
}

/** Every route of one league. */
export class LeagueClient {
  readonly tournaments = new TournamentsClient({
    read: this.read.bind(this),
    write: this.write.bind(this),
    download: this.download.bind(this),
  });
  private readonly root: string;
  private readonly receipts?: ReceiptCheck;

  constructor(
    private readonly transport: Transport,
    readonly slug: string,
    verifierKey?: string,
  ) {
    if (verifierKey !== undefined)
      this.receipts = new ReceiptCheck(verifierKey, async () => (await this.get()).verifierKey);
    this.root = `/v1/leagues/${segment(slug)}`;
  }

  get(): Promise<Api.League> {
    return this.read('');
  }

  configure(
    settings: Partial<Api.LeagueSettings> & { title?: string | null },
    options?: CallOptions,
  ): Written<Api.League> {
    return this.write('PATCH', '', settings, options);
  }

  issueKey(key: Api.KeyRole | Api.NewKey, options?: CallOptions): Written<Api.IssuedKey> {
    return this.write('POST', '/keys', bodyOf('role', key), options);
  }

  keys(filter?: Paging & { revoked?: boolean }): Promise<Api.Page<Api.Key>> {
    return this.read('/keys', filter);
  }

  revokeKey(keyId: string, options?: CallOptions): Written {
    return this.write('DELETE', `/keys/${segment(keyId)}`, undefined, options);
  }

  invite(
    terms: Pick<Api.Invitation, 'group' | 'maxUses' | 'expiresAt'> = {},
    options?: CallOptions,
  ): Written<Api.Invitation> {
    return this.write('POST', '/invitations', terms, options);
  }

  invitations(paging?: Paging): Promise<Api.Page<Api.Invitation>> {
    return this.read('/invitations', paging);
  }

  revokeInvitation(invitationId: string, options?: CallOptions): Written {
    return this.write('DELETE', `/invitations/${segment(invitationId)}`, undefined, options);
  }

  addPlayer(
    name: string | ({ name: string } & Api.PlayerDetails),
    options?: CallOptions,
  ): Written<Api.Player> {
    return this.write('POST', '/players', bodyOf('name', name), options);
  }

  players(
    filter?: Paging & { name?: string; search?: string; q?: string; group?: string; externalId?: string },
  ): Promise<Api.Page<Api.Player>> {
    return this.read('/players', filter);
  }

  player(playerId: string): Promise<Api.Player> {
    return this.read(`/players/${segment(playerId)}`);
  }

  async playerNamed(name: string): Promise<Api.Player | undefined> {
    return (await this.players({ name })).items[0];
  }

  renamePlayer(
    playerId: string,
    name: string | { name: string },
    options?: CallOptions,
  ): Written<Api.Player> {
    return this.write('PATCH', `/players/${segment(playerId)}`, bodyOf('name', name), options);
  }

  changePlayer(
    playerId: string,
    changes: { name?: string } & Api.PlayerDetails,
    options?: CallOptions,
  ): Written<Api.Player> {
    return this.write('PATCH', `/players/${segment(playerId)}`, changes, options);
  }

  removePlayer(playerId: string, options?: CallOptions): Written {
    return this.write('DELETE', `/players/${segment(playerId)}`, undefined, options);
  }

  erasePlayer(playerId: string, options?: CallOptions): Written {
    return this.write('POST', `/players/${segment(playerId)}/erasures`, undefined, options);
  }

  correctPoints(
    playerId: string,
    correction: { delta: number } & Api.Note,
    options?: CallOptions,
  ): Written<Api.Player> {
    return this.write('POST', `/players/${segment(playerId)}/corrections`, correction, options);
  }

  statement(playerId: string, filter?: Paging & Between): Promise<Api.Page<Api.StatementLine>> {
    return this.read(`/players/${segment(playerId)}/statement`, filter);
  }

  importPlayers(bytes: Uint8Array, query?: ImportOptions, options?: CallOptions): Written<Api.ImportResult> {
    return this.checked({
      ...options,
      method: 'POST',
      path: `${this.root}/imports`,
      query,
      bytes,
      long: true,
    });
  }

  async placeBid(bid: Bid, options?: CallOptions): Written<Api.Game> {
    return this.write('POST', '/games', isAlone(bid) ? bid : withNonce(bid, options), options);
  }

  games(filter?: GameFilter): Promise<Api.Page<Api.Game>> {
    return this.read('/games', filter);
  }

  /** An organiser may name the player whose view it is to be. */
  game(gameId: string, query?: { playerId?: string }): Promise<Api.Game> {
    return this.read(`/games/${segment(gameId)}`, query);
  }

  /** A move of any game, in that game's own JSON. */
  makeMove(
    gameId: string,
    move: Api.JsonObject,
    acting: Acting = {},
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'moves', { ...acting, move }, options);
  }

  throwHand(
    gameId: string,
    hand: Api.Hand | (Acting & { hand: Api.Hand }),
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'throws', bodyOf('hand', hand), options);
  }

  submitGuess(
    gameId: string,
    guess: string | (Acting & { guess: string }),
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'guesses', bodyOf('guess', guess), options);
  }

  async joinGame(
    gameId: string,
    seat: string | { playerId?: string; nonce?: string } = {},
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'seats', withNonce(bodyOf('playerId', seat), options), options);
  }

  playWord(
    gameId: string,
    word: string | (Acting & { word: string }),
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'words', bodyOf('word', word), options);
  }

  passTurn(gameId: string, player: string | Acting = {}, options?: CallOptions): Written<Api.Game> {
    return this.move(gameId, 'passes', bodyOf('playerId', player), options);
  }

  resign(gameId: string, player: string | Acting = {}, options?: CallOptions): Written<Api.Game> {
    return this.move(gameId, 'resignations', bodyOf('playerId', player), options);
  }

  voidGame(
    gameId: string,
    note: string | (Api.Note & { partial?: boolean }),
    options?: CallOptions,
  ): Written<Api.Game> {
    return this.move(gameId, 'voids', bodyOf('note', note), options);
  }

  /** A seat in the oldest queued game with these terms, or else a new one. */
  async queue(wish: QueueWish, options?: CallOptions): Written<Api.Game> {
    return this.write('POST', '/queue', withNonce(wish, options), options);
  }

  /** The games in which a player may move. With `wait`, in seconds, it answers as soon as there is one. */
  turns(query?: { wait?: number; playerId?: string }, options?: CallOptions): Promise<{ items: Api.Game[] }> {
    return this.transport.json({
      ...options,
      method: 'GET',
      path: `${this.root}/turns`,
      query,
      long: Boolean(query?.wait),
    });
  }

  enterResult(result: Api.NewResult, options?: CallOptions): Written<Api.Game> {
    return this.write('POST', '/results', result, options);
  }

  confirmResult(gameId: string, options?: CallOptions): Written<Api.Game> {
    return this.move(gameId, 'confirmations', {}, options);
  }

  rejectResult(gameId: string, options?: CallOptions): Written<Api.Game> {
    return this.move(gameId, 'rejections', {}, options);
  }

  award(playerId: string, award: Api.Award, options?: CallOptions): Written<Api.Player> {
    return this.write('POST', `/players/${segment(playerId)}/awards`, award, options);
  }

  topUp(playerId: string, options?: CallOptions): Written<Api.Player> {
    return this.write('POST', `/players/${segment(playerId)}/top-ups`, undefined, options);
  }

  boards(): Promise<{ items: Api.BoardEntry[] }> {
    return this.read('/boards');
  }

  ratingBoard(kind: string, query?: BoardQuery): Promise<Api.Leaderboard<Api.RatedPlayer>> {
    return this.read(`/boards/${segment(kind)}`, query);
  }

  ratingsOf(playerId: string): Promise<{ items: Api.PlayerRating[] }> {
    return this.read(`/players/${segment(playerId)}/ratings`);
  }

  groups(query?: { board?: string; at?: Api.At }): Promise<{ items: Api.Group[] }> {
    return this.read('/groups', query);
  }

  scheduleSeason(season: Api.NewSeason, options?: CallOptions): Written<Api.Season> {
    return this.write('POST', '/seasons', season, options);
  }

  /** The coming one, and then the past ones, newest first. */
  seasons(paging?: Paging): Promise<Api.Page<Api.Season>> {
    return this.read('/seasons', paging);
  }

  callOffSeason(label: string, options?: CallOptions): Written {
    return this.write('DELETE', `/seasons/${segment(label)}`, undefined, options);
  }

  /** With `from`, players are ranked by what they have gained since. */
  leaderboard(query?: BoardQuery & { from?: Api.At }): Promise<Api.Leaderboard> {
    return this.read('/leaderboard', query);
  }

  winner(query?: { at?: Api.At }): Promise<Api.Player> {
    return this.read('/winner', query);
  }

  /** The whole board, to be streamed or read with `.text()`. Its position is in the header `Ledger-Position`. */
  exportBoard(query?: {
    format?: Api.ExportFormat | Api.GradebookFormat;
    at?: Api.At;
    from?: Api.At;
    group?: string;
    board?: string;
  }): Promise<Response> {
    return this.download('/export', query);
  }

  /** Everybody who was on either board, and why their points moved. */
  changes(period?: Between): Promise<Api.Changes> {
    return this.transport.json({ method: 'GET', path: `${this.root}/changes`, query: period, long: true });
  }

  exportChanges(query?: Between & { format?: 'json' | 'csv' }): Promise<Response> {
    return this.download('/changes', query);
  }

  /** For organisers and auditors: one HTML file, made to be printed. */
  report(period?: Between): Promise<Response> {
    return this.download('/report', period);
  }

  takeSnapshot(
    snapshot: string | { label: string; at?: Api.At },
    options?: CallOptions,
  ): Written<Api.Snapshot> {
    return this.write('POST', '/snapshots', bodyOf('label', snapshot), options);
  }

  snapshots(paging?: Paging): Promise<Api.Page<Api.Snapshot>> {
    return this.read('/snapshots', paging);
  }

  events(filter?: EventFilter): Promise<Api.EventPage> {
    return this.read('/events', filter);
  }

  /** With `names`, each event comes with its texts, its players' names and its actor. */
  follow(options: FollowOptions & { names: true }): AsyncGenerator<Api.WordedEvent>;
  follow(options: FollowOptions): AsyncGenerator<Api.LedgerEvent>;
  follow(options: FollowOptions): AsyncGenerator<Api.LedgerEvent | Api.WordedEvent> {
    return followEvents(this.transport, `${this.root}/events/stream`, options);
  }

  /** Without `signed`, released verifiers can read it too. */
  archive(query?: { signed?: boolean }): Promise<Response> {
    return this.download('/archive', query);
  }

  checkpoint(): Promise<string> {
    return this.text('/checkpoint');
  }

  consistency(from: number, to?: number): Promise<Api.Consistency> {
    return this.read('/consistency', { from, to });
  }

  eventProof(position: number): Promise<string> {
    return this.text(`/events/${position}/proof`);
  }

  gameProof(gameId: string): Promise<Api.GameProof> {
    return this.read(`/games/${segment(gameId)}/proof`);
  }

  audit(receipts: Api.HeldReceipt[] = [], options?: LongOptions): Promise<Api.AuditReport> {
    return this.longJob('/audits', { receipts }, options);
  }

  rebuild(options?: LongOptions): Promise<Api.RebuildReport> {
    return this.longJob('/rebuilds', undefined, options);
  }

  private read<T>(path: string, query?: object): Promise<T> {
    return this.transport.json({ method: 'GET', path: this.root + path, query });
  }

  private text(path: string): Promise<string> {
    return this.transport.send({ method: 'GET', path: this.root + path, accept: '*/*' }, (answer) =>
      answer.text(),
    );
  }

  private write<T>(method: Call['method'], path: string, json?: object, options?: CallOptions): Written<T> {
    return this.checked({ ...options, method, path: this.root + path, json });
  }

  private checked<T>(call: Call): Written<T> {
    const send = (): Written<T> => this.transport.json(call);
    return this.receipts?.around(send) ?? send();
  }

  private move(gameId: string, route: string, body: object, options?: CallOptions): Written<Api.Game> {
    return this.write('POST', `/games/${segment(gameId)}/${route}`, body, options);
  }

  private download(path: string, query?: object): Promise<Response> {
    const call = { method: 'GET', path: this.root + path, query, accept: '*/*', long: true } as const;
    return this.transport.send(call, (response) => response);
  }

  private longJob<Report>(path: string, json?: object, options?: LongOptions): Promise<Report> {
    const call = {
      method: 'POST',
      path: this.root + path,
      json,
      accept: 'application/x-ndjson',
      long: true,
    } as const;
    return this.transport.send({ ...options, ...call }, (answer) =>
      readReport<Report>(answer, options?.onProgress),
    );
  }
}

export type { Paging };
