import type { Static, TObject, TProperties, TString } from '@sinclair/typebox';
import { defineEvent, type EventDefinition, theGameAndPlayer } from '../../event.js';
import { exactly, type JsonObject, uuid } from '../../fields.js';
import { changeGame, type LoggedMove } from '../../state.js';
import { nameOf } from '../../wording.js';
import { refuse } from '../game-definition.js';
import { afterMove, seatOf } from '../turns.js';

type MoveShape<Fields extends TProperties> = TObject<{ gameId: TString; playerId: TString } & Fields>;
type Data<Fields extends TProperties> = Static<MoveShape<Fields>> & { gameId: string; playerId: string };

/** The event by which a game logs a move under a name of its own. */
export function defineMoveEvent<const Type extends string, Fields extends TProperties>(spec: {
  type: Type;
  fields: Fields;
  /** Tells the player's move from what chance added. */
  read: (data: Data<Fields>) => LoggedMove;
  /** Words that follow the player's name. */
  describe: (data: Data<Fields>) => string;
}): EventDefinition<Type, MoveShape<Fields>, Data<Fields>> {
  const { type, fields, read, describe } = spec;
  return defineEvent<Type, MoveShape<Fields>, Data<Fields>>({
    type,
    shape: exactly({ gameId: uuid, playerId: uuid, ...fields }),
    refers: theGameAndPlayer,
    evolve: (state, data, { atMs }) =>
      changeGame(state, data.gameId, (game) =>
        afterMove(game, seatOf(game, data.playerId), read(data), atMs),
      ),
    sentence: (data, page) => `${nameOf(data, page)} ${describe(data)}.`,
  });
}

/** The one field of a move, which must be all that it has. */
export function onlyField(move: JsonObject, field: string, example: string): unknown {
  if (Object.keys(move).length === 1 && Object.hasOwn(move, field)) return move[field];
  throw refuse(`A move of this game looks like ${example}.`);
}
