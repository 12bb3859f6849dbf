import { Type } from '@sinclair/typebox';
import { defineCommand } from '../command.js';
import { defineEvent, type NewEvent, theGameAndPlayer, theNote, thePlayer } from '../event.js';
import { exactly, hex32, oneOf, uuid, whole } from '../fields.js';
import { withSeat } from '../games/turns.js';
import { LIMITS } from '../limits.js';
import { invalidField, Refusal } from '../refusal.js';
import {
  activePlayerOf,
  availablePoints,
  changeGame,
  changePlayer,
  type LeagueState,
  playerOf,
} from '../state.js';
import { counted, nameOf, withNote } from '../wording.js';

export const PointsChanged = defineEvent({
  type: 'PointsChanged',
  shape: exactly({
    playerId: uuid,
    delta: whole(Number.MIN_SAFE_INTEGER),
    points: whole(),
    gameId: Type.Optional(uuid),
    noteDigest: Type.Optional(hex32),
    reason: oneOf(['game', 'void', 'correction', 'award', 'top-up']),
  }),
  refers: theGameAndPlayer,
  texts: theNote,
  evolve(state, { playerId, delta, points, reason, gameId }, { position, atMs }) {
    // A score that is no best leaves its player's place among equals alone.
    if (reason === 'award' && delta === 0) return;
    changePlayer(state, playerId, { points, reached: position });
    if (reason === 'top-up') changePlayer(state, playerId, { toppedUpMs: atMs });
    if (reason === 'game' && gameId)
      changeGame(state, gameId, (game) => withSeat(game, playerId, { delta, points }));
  },
  sentence(data, page) {
    const { reason, delta, points, noteDigest } = data;
    const amount = counted(Math.abs(delta), 'point');
    const change = {
      game: delta < 0 ? `lost ${amount}` : `won ${amount}`,
      void: `${delta < 0 ? 'gave' : 'got'} back ${amount} from a voided game`,
      correction: `${delta < 0 ? 'lost' : 'gained'} ${amount} by a correction`,
      award: `was awarded ${amount}`,
      'top-up': `was topped up by ${amount}`,
    }[reason];
    const note = noteDigest === undefined ? undefined : page.texts[noteDigest];
    return withNote(`${nameOf(data, page)} ${change}, and now has ${points}.`, note);
  },
});

export function pointsOfGame(
  state: LeagueState,
  change: { playerId: string; delta: number; reason: 'game' | 'void'; gameId: string },
): NewEvent {
  const { playerId, delta, reason, gameId } = change;
  const points = playerOf(state, playerId).points + delta;
  return PointsChanged.of({ playerId, delta, reason, gameId, points });
}

const correctPoints = defineCommand<{
  type: 'CorrectPoints';
  playerId: string;
  delta: number;
  noteDigest: string;
}>({
  type: 'CorrectPoints',
  givenBy: 'organiser',
  needs: thePlayer,
  *decide(state, { playerId, delta, noteDigest }) {
    const player = activePlayerOf(state, playerId);
    const points = player.points + delta;
    if (delta === 0) throw invalidField('delta', 'A correction must add or take at least 1 point.');
    if (-delta > availablePoints(player)) {
      const shortfall = `${-delta} points, but the player has ${availablePoints(player)} available`;
      throw new Refusal('not-enough-points', `The correction takes ${shortfall}.`);
    }
    if (delta > 0 && points > LIMITS.points) {
      throw new Refusal('limit-exceeded', 'A correction may raise a player to at most 10^15 points.');
    }
    yield PointsChanged.of({ playerId, delta, points, reason: 'correction', noteDigest });
  },
  beginsWith: [PointsChanged.type],
  recognise([first]) {
    const data = PointsChanged.dataOf(first);
    if (data?.reason !== 'correction' || data.noteDigest === undefined) return undefined;
    return { playerId: data.playerId, delta: data.delta, noteDigest: data.noteDigest };
  },
});

export const POINTS = { events: [PointsChanged], commands: [correctPoints] };
