import { ApiSchema } from '@nestjs/swagger';
import { EVENT_TYPES, type EventType, type LedgerEvent } from '../../../domain/rulebook.js';
import { allOf, choice, HASH, ID, INSTANT, mapOf, Maybe, Shown, typed } from '../../../http/answer-fields.js';
import { NEXT_PAGE } from '../../../http/paging.js';
import { ReceiptDto } from '../../../http/receipt.dto.js';
import { ByDto } from '../../auth/index.js';
@ApiSchema({ name: 'Event' })
class EventEnvelope {
  @Shown('main') league!: string;
  @Shown(12) position!: number;
  @Shown(12) commandEnd!: number;
  @Shown(INSTANT) at!: string;
  @Shown('admin') actor!: string;
  @Shown(choice(EVENT_TYPES, 'PlayerRemoved')) type!: EventType;
  @Shown(1) version!: number;
  @Shown({ type: 'object', example: { playerId: '0b9d6c1e-52f3-4a7e-9c41-7d2f8e5a3b60' } }) data!: object;
  @Shown(HASH) hash!: string;
}

export class EventWords {
  @Shown(mapOf(''), 'From each digest to its text, unless that is erased or private.') texts!: Record<
    string,
    string
  >;
  @Shown(mapOf(''), "From each player id to that player's latest name.") names!: Record<string, string>;
  @Shown(mapOf(ByDto), 'From each actor to who that is.') actors!: Record<string, ByDto>;
}

export class EventPage extends EventWords {
  @Shown([typed('LedgerEvent', allOf(EventEnvelope))]) items!: LedgerEvent[];
  @Shown(NEXT_PAGE) next!: string | null;
  @Maybe(mapOf(''), 'From the position of each rename on the page to the name that it replaced.')
  formerNames?: Record<string, string>;
  @Maybe(mapOf(''), "From each kind of game of one's own to its title.") titles?: Record<string, string>;
  @Maybe(mapOf(''), "From the position of each move in such a game to the game's words for it.")
  phrases?: Record<string, string>;
}

/** What a stream says of all events since its last summary, whatever its filters. */
export class Summary {
  @Shown(ReceiptDto, 'The last of them.') head!: ReceiptDto;
  @Shown([choice(EVENT_TYPES)]) types!: EventType[];
  @Shown(false, 'The games that wait for players may have changed.') lobby!: boolean;
  @Maybe([ID], 'The players who were invited to a game.') invited?: string[];
  @Maybe(['level-1'], 'The score boards that they name, if any. A ban or a removal may change any board.')
  boards?: string[];
}
