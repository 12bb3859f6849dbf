import { type IQueryHandler, QueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../database/database.js';
import { uuid } from '../../../domain/fields.js';
import { lookupName, wordsOf } from '../../../domain/players/names.js';
import { POINTS_BOARD } from '../../../domain/players/standing.js';
import { invalidField } from '../../../domain/refusal.js';
import { fits } from '../../../formats/check.js';
import type { At as ApiAt } from '../../../formats/shapes.js';
import type { Caller, OpenLeague } from '../../../http/caller.js';
import {
  At,
  Field,
  Name,
  NamePrefix,
  NamesPlayers,
  Pattern,
  PlayerId,
  Slug,
  unless,
} from '../../../http/fields.js';
import { PagingDto, placeOf } from '../../../http/paging.js';
import { queryOf } from '../../../http/query.js';
import type { ShareName } from '../../../http/shares.js';
import { mayUseExternalIds } from '../../auth/index.js';
import { BOARD_CURSOR, type BoardCursor, cursorsOf, cutOf, spanAround, spanFrom } from '../board-pages.js';
import { amongFriends, type RankedRow, wholeSlice, type Window } from '../board.js';
import { Boards } from '../boards.js';
import type { AnyRow, Leaderboard } from '../dto/board.dto.js';
import { withExternalIds } from '../external-id-rows.js';

const MOST_FRIENDS = 200;

export function Period(): PropertyDecorator {
  return Pattern(
    /^(previous|\d{4}-(W\d\d|\d\d(-\d\d)?))$/,
    'like 2027-01-08, 2027-W01 or 2027-01, or previous',
    {
      description:
        'Of a score board: a day, an ISO week, a month or `previous`. By default the one that runs now, or ran `at`.',
      example: '2027-W01',
      optional: true,
    },
  );
}

export class BoardChoiceDto {
  @Slug({
    description: '`points` by default, a kind of game for its ratings, or a score board.',
    optional: true,
  })
  board?: string;

  @At()
  at?: ApiAt;

  @Period()
  period?: string;
}

export class LeaderboardDto extends PagingDto {
  @At()
  at?: ApiAt;

  @PlayerId({ description: 'Gives the page that has this player in its middle.', optional: true })
  around?: string;

  @NamePrefix({
    description: 'Only the rows whose name on the board `at` began so, in any letter case.',
    optional: true,
  })
  search?: string;

  @NamePrefix({
    description: 'Only the rows in whose name each of these words begins some word.',
    optional: true,
  })
  q?: string;

  @Name({ description: 'That group alone, ranked among themselves.', optional: true })
  group?: string;

  @Field(
    {
      description: `Up to ${MOST_FRIENDS} players' ids or \`ext:\` ids, with commas between: their rows alone, ranked among themselves, with \`overallRank\`. Unknown ids are passed over.`,
      optional: true,
    },
    {
      schema: { type: 'string' },
      tidy: (text) => (text === '' ? [] : text.toLowerCase().split(',')),
      fault: unless(
        (ids) => Array.isArray(ids) && ids.length <= MOST_FRIENDS && ids.every((id) => fits(uuid, id)),
        `must be up to ${MOST_FRIENDS} players' ids, with commas between`,
      ),
    },
  )
  @NamesPlayers()
  players?: string[];

  @At('Ranks by `gain`: what games and awards gave after this, less voids. ')
  from?: ApiAt;
}

export class BoardPageDto extends LeaderboardDto {
  @Period()
  period?: string;
}

function checkCombination(
  { around, cursor, search, q, at, from, group }: LeaderboardDto,
  label: string,
): void {
  if (around !== undefined && cursor !== undefined) {
    throw invalidField(
      'around',
      'Give around or cursor, not both. To go on from a page, send its cursor alone.',
    );
  }
  if ((search ?? q) === undefined) return;
  if (around !== undefined) throw invalidField('around', 'Give around or search, not both.');
  if (label === POINTS_BOARD && (at ?? from ?? group ?? q) === undefined) {
    throw invalidField('search', "search needs at. To search today's players, use /players?search=.");
  }
}

/** A page of a past board, of gains, of a group or of a search is cut from the whole of it. */
export function shareOfBoard({
  at,
  cursor,
  from,
  group,
  search,
  q,
}: Record<string, unknown>): ShareName | undefined {
  const place = typeof cursor === 'string' ? placeOf(cursor, BOARD_CURSOR) : undefined;
  return (place?.position ?? at ?? from ?? group ?? search ?? q) === undefined ? undefined : 'boards';
}

function matcherOf({ search = '', q = '' }: LeaderboardDto): (row: RankedRow) => boolean {
  const [prefix, typed] = [lookupName(search), wordsOf(q)];
  return ({ name }) =>
    (!prefix || lookupName(name).startsWith(prefix)) &&
    typed.every((start) => wordsOf(name).some((word) => word.startsWith(start)));
}

/** The page, and a row more on each side of it, to learn whether the board goes on. */
function windowOf({ players, around, limit }: LeaderboardDto, cursor?: BoardCursor): Window {
  const count = limit + 1;
  if (players) return { is: 'friends', playerIds: [...new Set(players)] };
  if (around !== undefined) return { is: 'around', playerId: around, count };
  if (!cursor) return { is: 'top', count };
  return { is: 'beside', place: cutOf(cursor), above: cursor.up ? count : 1, below: cursor.up ? 1 : count };
}

export class GetLeaderboard extends queryOf<
  Leaderboard<AnyRow>,
  {
    league: OpenLeague;
    label?: string;
    wanted: Readonly<BoardPageDto>;
    reader?: Caller;
    signal?: AbortSignal;
  }
>() {}

@QueryHandler(GetLeaderboard)
export class GetLeaderboardHandler implements IQueryHandler<GetLeaderboard> {
  constructor(
    private readonly database: Database,
    private readonly boards: Boards,
  ) {}

  async execute({
    league,
    label = POINTS_BOARD,
    wanted,
    reader,
    signal,
  }: GetLeaderboard): Promise<Leaderboard<AnyRow>> {
    checkCombination(wanted, label);
    const { limit, around, players, from } = wanted;
    const cursor = placeOf(wanted.cursor, BOARD_CURSOR);
    const choice = { at: cursor?.position ?? wanted.at, from, period: cursor?.period ?? wanted.period };
    const board = await this.boards.find(league, label, choice);
    const isWhole = shareOfBoard({ ...wanted }) !== undefined;
    const showsIds = mayUseExternalIds(reader);

    const slice = isWhole
      ? await wholeSlice(await board.whole(choice), wanted.group, signal)
      : await board.live({
          window: windowOf(wanted, cursor),
          period: choice.period,
          withExternalIds: showsIds,
        });
    const { position, at, period } = slice;
    const chosen = players ? amongFriends(slice.rows, players) : slice.rows;
    const rows = (wanted.search ?? wanted.q) === undefined ? chosen : chosen.filter(matcherOf(wanted));

    const span = around === undefined ? spanFrom(rows, cursor, limit) : spanAround(rows, around, limit);
    const page = rows.slice(...span);
    return {
      items: await board.bodiesOf(
        isWhole && showsIds ? await withExternalIds(this.database, league.leagueId, reader, page) : page,
      ),
      ...cursorsOf(rows, span, { position: isWhole ? position : undefined, period }),
      position,
      at,
      total: players ? chosen.length : slice.total,
      period,
    };
  }
}
