import { type Static, Type } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, flag, instant, orNull, whole } from '../fields.js';
import { checkLeagueOpen } from '../games/allowance.js';
import { LIMITS } from '../limits.js';
import { invalidField, Refusal } from '../refusal.js';
import { counted, listed, oneLine } from '../wording.js';
import { checkNotOver, checkSettings, entrants, tournamentLabel, tournamentTitle } from './entries.js';
import { changeTournament, roundsAsAsked, theTournament, type Tournament, tournamentOf } from './records.js';

const changed = exactly({
  label: tournamentLabel,
  title: Type.Optional(orNull(tournamentTitle, 'a title')),
  hold: Type.Optional(flag),
  playerIds: Type.Optional(entrants),
  startsAt: Type.Optional(orNull(instant, 'an instant')),
  rounds: Type.Optional(whole(1, LIMITS.entrants)),
});

type Change = Static<typeof changed>;

const TournamentChanged = defineEvent({
  type: 'TournamentChanged',
  shape: changed,
  refers: theTournament,
  evolve(state, { label, title, hold, playerIds, startsAt, rounds }) {
    const tournament = tournamentOf(state, label);
    const { status, absences, playerIds: seeds } = tournament;
    changeTournament(state, label, {
      ...(title !== undefined && { title: title ?? undefined }),
      ...(hold !== undefined && { hold }),
      ...(playerIds && {
        playerIds,
        absences: absences?.filter(({ playerId }) => playerIds.includes(playerId)),
      }),
      ...(startsAt !== undefined && { startsAt: startsAt ?? undefined }),
      ...(rounds !== undefined &&
        (status === 'open' ? { rounds } : roundsAsAsked(tournament, rounds, seeds.length))),
    });
  },
  sentence({ label, title, hold, playerIds, startsAt, rounds }) {
    const changes = [
      title !== undefined && (title === null ? 'it has no title' : `its title is "${oneLine(title)}"`),
      hold !== undefined && (hold ? 'an organiser opens its rounds' : 'its rounds open by themselves'),
      playerIds && `it is seeded anew with ${counted(playerIds.length, 'entrant')}`,
      startsAt !== undefined && (startsAt === null ? 'an organiser starts it' : `it starts at ${startsAt}`),
      rounds !== undefined && `it is to have ${counted(rounds, 'round')}`,
    ].filter((change) => typeof change === 'string');
    return `The tournament "${label}" was changed${changes.length > 0 ? `: ${listed(changes)}` : ''}.`;
  },
});

function checkOnceStarted(tournament: Tournament, { playerIds, startsAt, rounds }: Change): void {
  const opened = tournament.sizes.length;
  if (playerIds !== undefined || startsAt !== undefined)
    throw new Refusal(
      'tournament-closed',
      'This tournament has started, so its seeding and its start stand.',
    );
  if (rounds === undefined) return;
  checkNotOver(tournament);
  if (opened >= (tournament.rounds ?? 0))
    throw new Refusal('tournament-closed', 'The last round has opened, so the number of rounds stands.');
  if (rounds < opened)
    throw invalidField('rounds', `rounds must be at least ${opened}: so many have opened.`);
}

const change = defineCommand<{ type: 'ChangeTournament' } & Change>({
  type: 'ChangeTournament',
  givenBy: 'organiser',
  needs: ({ label, playerIds }) => ({ tournaments: [label], players: playerIds }),
  *decide(state, command, context) {
    const { label, title, hold, playerIds, startsAt, rounds } = command;
    const tournament = tournamentOf(state, label);
    if (tournament.status !== 'open') checkOnceStarted(tournament, command);
    checkSettings(
      state,
      { format: tournament.format, playerIds, rounds, startsAt: startsAt ?? undefined },
      context,
    );
    if (playerIds?.some((id) => !tournament.playerIds.includes(id)))
      checkLeagueOpen(state, 'tournament entries');
    yield TournamentChanged.of({ label, title, hold, playerIds, startsAt, rounds });
  },
  ...recognisedBy(TournamentChanged),
});

export const CHANGES = { events: [TournamentChanged], commands: [change] };
