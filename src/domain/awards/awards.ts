import { defineCommand } from '../command.js';
import { thePlayer } from '../event.js';
import { hex32 } from '../fields.js';
import { checkLeagueOpen } from '../games/allowance.js';
import { DAY_MS, LIMITS } from '../limits.js';
import { PointsChanged } from '../players/points.js';
import { invalidField, Refusal } from '../refusal.js';
import { eligiblePlayerOf, leagueOf } from '../state.js';
import { counted, roughDuration } from '../wording.js';

export const AWARD_RECORD = { record: 'award', fields: { ref: hex32, terms: hex32 } };

const giveAward = defineCommand<{
  type: 'GiveAward';
  playerId: string;
  points?: number;
  best?: number;
  noteDigest?: string;
  /** Its ref has been paid, so it does nothing. */
  isPaid?: boolean;
}>({
  type: 'GiveAward',
  givenBy: 'organiser',
  alsoBy: 'scorer',
  needs: thePlayer,
  *decide(state, { playerId, points: given, best = 0, noteDigest, isPaid }) {
    if (isPaid) return;
    const player = eligiblePlayerOf(state, playerId);
    checkLeagueOpen(state, 'awards');
    const delta = given ?? Math.max(0, best - player.points);
    const points = player.points + delta;
    if (delta < 0) throw invalidField('points', 'An award takes no points away.');
    if (delta > 0 && points > LIMITS.points)
      throw new Refusal('limit-exceeded', 'An award may raise a player to at most 10^15 points.');
    yield PointsChanged.of({ playerId, delta, points, reason: 'award', noteDigest });
  },
  beginsWith: [PointsChanged.type],
  recognise([first]) {
    const data = PointsChanged.dataOf(first);
    return data?.reason === 'award'
      ? { playerId: data.playerId, points: data.delta, noteDigest: data.noteDigest }
      : undefined;
  },
});

const topUp = defineCommand<{ type: 'TopUp'; playerId: string }>({
  type: 'TopUp',
  givenBy: 'organiser',
  playerMay: (_state, command, playerId) => command.playerId === playerId,
  needs: thePlayer,
  *decide(state, { playerId }, { nowMs }) {
    const { points, toppedUpMs = -Infinity } = eligiblePlayerOf(state, playerId);
    const floor = leagueOf(state).topUp;
    checkLeagueOpen(state, 'top-ups');
    if (floor === null)
      throw new Refusal('no-top-up', 'This league has no top-ups. Ask an organiser for points.');
    if (points >= floor)
      throw new Refusal('no-top-up', `A top-up is for a player with under ${counted(floor, 'point')}.`);
    const waitMs = toppedUpMs + DAY_MS - nowMs;
    if (waitMs > 0)
      throw new Refusal(
        'no-top-up',
        `There is one top-up a day. The next is in ${roughDuration(Math.ceil(waitMs / 1000))}.`,
      );
    yield PointsChanged.of({ playerId, delta: floor - points, points: floor, reason: 'top-up' });
  },
  beginsWith: [PointsChanged.type],
  recognise([first]) {
    const data = PointsChanged.dataOf(first);
    return data?.reason === 'top-up' ? { playerId: data.playerId } : undefined;
  },
});

export const AWARDS = { events: [], commands: [giveAward, topUp], backupRecords: [AWARD_RECORD] };
