import { Type } from '@sinclair/typebox';
import { defineCommand } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly } from '../fields.js';
import { cancellation } from '../games/leaving.js';
import { invalidField, Refusal } from '../refusal.js';
import { type Game, gameOf, type LeagueState } from '../state.js';
import { counted } from '../wording.js';
import {
  DRAW_FIELDS,
  drawAfter,
  type Drawing,
  drawWith,
  playersAndPairings,
  setRound,
  stillIn,
  theDraw,
} from './draws.js';
import { checkNotOver, checkSwiss } from './entries.js';
import { faultByHand } from './formats.js';
import {
  changeTournament,
  hasAResult,
  openGamesIn,
  type Pairing,
  presentRoundOf,
  roundIds,
  roundsOf,
  theTournament,
  type Tournament,
  tournamentOf,
} from './records.js';

const RoundRedrawn = defineEvent({
  type: 'RoundRedrawn',
  shape: exactly({ ...DRAW_FIELDS, byHand: Type.Optional(Type.Literal(true)) }),
  refers: theDraw,
  evolve(state, data) {
    const { label, round, byHand } = data;
    setRound(state, data);
    const others = tournamentOf(state, label).byHand?.filter((other) => other !== round) ?? [];
    changeTournament(state, label, { byHand: byHand ? [...others, round] : others });
  },
  sentence: ({ label, round, pairings, byHand }) =>
    `Round ${round} of the tournament "${label}" was ${byHand ? 'set by hand' : 'paired anew'}, with ${counted(pairings.length, 'pairing')}.`,
});

function checkNotBegun(round: readonly Pairing[], open: readonly Game[]): void {
  if (round.some(hasAResult))
    throw new Refusal('round-begun', 'This round has a result. Void its results to pair it anew.');
  if (open.some(({ outside }) => outside))
    throw new Refusal(
      'round-begun',
      'A result of this round has been reported. Reject it to pair the round anew.',
    );
  if (open.some(({ lastMove }) => lastMove))
    throw new Refusal('round-begun', 'A game of this round has had a move, so its pairings stand.');
}

function checkByHand(
  state: LeagueState,
  tournament: Tournament,
  before: Pairing[][],
  pairings: string[][],
): void {
  const playerIds = stillIn(state, tournament);
  const stranger = pairings.flat().find((id) => !playerIds.includes(id));
  if (stranger !== undefined)
    throw new Refusal('not-entered', `The player ${stranger} is not in this tournament. Enter them first.`);
  const fault = faultByHand(tournament, before, playerIds, pairings);
  if (fault !== undefined) throw invalidField('pairings', fault);
}

const redrawRound = defineCommand<{ type: 'RedrawRound'; pairings?: string[][] } & Drawing>({
  type: 'RedrawRound',
  givenBy: 'organiser',
  needs: theTournament,
  *thenNeeds(state, command) {
    yield* playersAndPairings(state, command);
    const tournament = state.tournaments.get(command.label);
    if (!tournament) return;
    const { label, sizes, playerIds } = tournament;
    yield {
      games: openGamesIn(presentRoundOf(state, tournament)),
      pairings: roundIds(label, sizes.length, playerIds.length),
    };
  },
  *decide(state, { label, pairings, prepared }, context) {
    const tournament = tournamentOf(state, label);
    checkSwiss(tournament, 'redraws');
    checkNotOver(tournament);
    const before = roundsOf(state, tournament);
    const present = before.pop();
    if (!present)
      throw new Refusal('not-paired', 'No round has been paired yet. Start the tournament first.');
    const open = openGamesIn(present).map((id) => gameOf(state, id));
    checkNotBegun(present, open);
    if (pairings) checkByHand(state, tournament, before, pairings);
    const draw = pairings
      ? drawWith(state, tournament, before.length + 1, pairings)
      : drawAfter(state, tournament, before, RoundRedrawn.dataOf(context.replay?.next)?.pairings, prepared);
    if (!draw)
      throw new Refusal(
        'not-paired',
        tournament.seats
          ? 'Too few players are left for a table. Enter more, or cancel the tournament.'
          : 'Those who are present cannot all get a new opponent. Take an absence back, or set the round by hand.',
      );
    yield RoundRedrawn.of({ ...draw, byHand: pairings && true });
    for (const game of open) yield cancellation(game, 'tournament', context);
  },
  beginsWith: [RoundRedrawn.type],
  recognise([first]) {
    const data = RoundRedrawn.dataOf(first);
    return data && { label: data.label, pairings: data.byHand && data.pairings };
  },
});

export const REDRAWS = { events: [RoundRedrawn], commands: [redrawRound] };
