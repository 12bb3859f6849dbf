import type { Static, TObject, TProperties, TString } from '@sinclair/typebox';
import type { CommandDefinition } from '../command.js';
import { defineEvent, type EventDefinition, theGameAndPlayer } from '../event.js';
import { exactly, type JsonObject, uuid } from '../fields.js';
import { refuse } from '../game-definition.js';
import { changeGame, type LoggedMove } from '../state.js';
import { nameOf } from '../wording.js';
import type { ReleasedKind } from './kinds.js';
import { type MakeMove, makeMove } from './moves.js';
import { afterMove, seatOf } from './turns.js';

type MoveShape<Fields extends TProperties> = TObject<{ gameId: TString; playerId: TString } & Fields>;
type Data<Fields extends TProperties> = Static<MoveShape<Fields>> & { gameId: string; playerId: string };

interface ReleasedMove<Type extends string, Fields extends TProperties> {
  type: Type;
  kind: ReleasedKind;
  fields: Fields;
  /** Tells the player's move from what chance added. */
  read: (data: Data<Fields>) => LoggedMove;
  /** Words that follow the player's name. */
  describe: (data: Data<Fields>) => string;
}

/** The event of a released game's move, and how a replay knows it for a move. */
export function releasedMove<const Type extends string, Fields extends TProperties>(
  spec: ReleasedMove<Type, Fields>,
): [EventDefinition<Type, MoveShape<Fields>, Data<Fields>>, CommandDefinition<MakeMove>] {
  const { type, kind, fields, read, describe } = spec;
  const event = defineEvent<Type, MoveShape<Fields>, Data<Fields>>({
    type,
    shape: exactly({ gameId: uuid, playerId: uuid, ...fields }),
    refers: theGameAndPlayer,
    evolve: (state, data, { atMs }) =>
      changeGame(state, data.gameId, (game) =>
        afterMove(game, seatOf(game, data.playerId), read(data), atMs),
      ),
    sentence: (data, page) => `${nameOf(data, page)} ${describe(data)}.`,
  });
  const recognise: CommandDefinition<MakeMove>['recognise'] = ([first]) => {
    const data = event.dataOf(first);
    return data && { gameId: data.gameId, playerId: data.playerId, kind, move: read(data).move };
  };
  return [event, { ...makeMove, beginsWith: [type], recognise }];
}

/** The one field of a move, which must be all that it has. */
export function onlyField(move: JsonObject, field: string, example: string): unknown {
  if (Object.keys(move).length === 1 && Object.hasOwn(move, field)) return move[field];
  throw refuse(`A move of this game looks like ${example}.`);
}
