import { type Context, type Decision, defineCommand } from '../command.js';
import { defineEvent, thePlayer } from '../event.js';
import { exactly, uuid } from '../fields.js';
import { leaveEveryGame } from '../games/leaving.js';
import { KeyRevoked } from '../keys/keys.js';
import {
  activePlayerOf,
  changePlayer,
  leagueOf,
  type LeagueState,
  playerOf,
  type References,
  THE_LEAGUE,
} from '../state.js';
import { nameOf } from '../wording.js';
import { freeName } from './name-claims.js';
import { erasedName } from './names.js';

const PlayerRemoved = defineEvent({
  type: 'PlayerRemoved',
  shape: exactly({ playerId: uuid }),
  refers: thePlayer,
  evolve(state, { playerId }) {
    if (!playerOf(state, playerId).banned) freeName(state, playerId);
    changePlayer(state, playerId, { status: 'removed' });
  },
  sentence: (data, page) => `${nameOf(data, page)} was removed from the league.`,
});

const PlayerErased = defineEvent({
  type: 'PlayerErased',
  shape: exactly({ playerId: uuid }),
  refers: thePlayer,
  evolve(state, { playerId }) {
    const league = leagueOf(state);
    if (playerOf(state, playerId).banned) freeName(state, playerId);
    changePlayer(state, playerId, { status: 'erased', name: erasedName(playerId), group: undefined });
    state.league.set(THE_LEAGUE, { ...league, erasures: league.erasures + 1 });
  },
  sentence: ({ playerId }) =>
    `A player's names and notes were erased. They now show as ${erasedName(playerId)}.`,
});

function* theirKeys(state: LeagueState, { playerId }: { playerId: string }): Iterable<References> {
  yield { keys: state.players.get(playerId)?.keyIds };
}

function* remove(state: LeagueState, { playerId }: { playerId: string }, context: Context): Decision {
  const player = activePlayerOf(state, playerId);
  yield* leaveEveryGame(state, playerId, 'removed', context);
  for (const keyId of player.keyIds) yield KeyRevoked.of({ keyId });
  yield PlayerRemoved.of({ playerId });
}

const removePlayer = defineCommand<{ type: 'RemovePlayer'; playerId: string }>({
  type: 'RemovePlayer',
  givenBy: 'organiser',
  needs: thePlayer,
  thenNeeds: theirKeys,
  decide: remove,
  endsWith: [PlayerRemoved.type],
  recognise: (events) => PlayerRemoved.dataOf(events.at(-1)),
});

const erasePlayer = defineCommand<{ type: 'ErasePlayer'; playerId: string }>({
  type: 'ErasePlayer',
  givenBy: 'organiser',
  needs: thePlayer,
  thenNeeds: theirKeys,
  *decide(state, { playerId }, context) {
    const { status } = playerOf(state, playerId);
    if (status === 'active') yield* remove(state, { playerId }, context);
    if (status !== 'erased') yield PlayerErased.of({ playerId });
  },
  endsWith: [PlayerErased.type],
  recognise: (events) => PlayerErased.dataOf(events.at(-1)),
});

export const REMOVAL = { events: [PlayerRemoved, PlayerErased], commands: [removePlayer, erasePlayer] };
