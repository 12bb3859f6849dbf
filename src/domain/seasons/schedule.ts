import { Type } from '@sinclair/typebox';
import { defineCommand, recognisedBy } from '../command.js';
import { defineEvent } from '../event.js';
import { exactly, instant, matching, oneOf, whole } from '../fields.js';
import { SLUG_PATTERN } from '../limits.js';
import { invalidField, Refusal } from '../refusal.js';
import { isReserved } from '../snapshots/snapshots.js';
import { changeLeague, leagueOf, type Repeat, REPEATS, type Season, SEASON_ENDS } from '../state.js';

const label = matching(SLUG_PATTERN);

/** Room is left for the number of a repeating season. */
const LONGEST_STEM = 58;
export const MOST_EARLIER = 9_999;

export const ENDING_WORDS: Record<Season['then'], string> = {
  continue: 'play goes on',
  reset: 'everybody starts again',
  close: 'the league closes',
};

export interface SeasonPlan extends Omit<Season, 'series'> {
  repeat?: Repeat;
  /** The seasons of its series that went before, whose numbers it goes on from. */
  earlier?: number;
}

export function firstSeason({ label, endsAt, then, repeat, earlier }: SeasonPlan): Season {
  const number = (earlier ?? 0) + 1;
  return repeat
    ? {
        label: `${label}-${number}`,
        endsAt,
        then,
        series: { repeat, stem: label, number, firstEndsAt: endsAt, ...(earlier && { earlier }) },
      }
    : { label, endsAt, then };
}

const SeasonScheduled = defineEvent({
  type: 'SeasonScheduled',
  shape: exactly({
    label,
    endsAt: instant,
    then: oneOf(SEASON_ENDS),
    repeat: Type.Optional(oneOf(REPEATS)),
    earlier: Type.Optional(whole(1, MOST_EARLIER)),
  }),
  evolve: (state, plan) => changeLeague(state, { season: firstSeason(plan) }),
  sentence: (plan) =>
    `The season "${firstSeason(plan).label}" was set to end at ${plan.endsAt}${plan.repeat ? `, and ${plan.repeat} after that` : ''}. Then ${ENDING_WORDS[plan.then]}.`,
});

const SeasonCalledOff = defineEvent({
  type: 'SeasonCalledOff',
  shape: exactly({ label }),
  evolve: (state) => changeLeague(state, { season: undefined }),
  sentence: (data) => `The end of the season "${data.label}" was called off.`,
});

export function labelTaken(taken: string): Refusal {
  return new Refusal(
    'snapshot-exists',
    `The label ${taken} is taken by a snapshot, a season or a schedule. Choose another label.`,
  );
}

const scheduleSeason = defineCommand<{ type: 'ScheduleSeason' } & SeasonPlan>({
  type: 'ScheduleSeason',
  givenBy: 'organiser',
  needs: (plan) => ({ snapshots: [firstSeason(plan).label] }),
  *decide(state, { label, endsAt, then, repeat, earlier }, { nowMs }) {
    const plan = { label, endsAt, then, repeat, earlier: repeat && earlier };
    const [first, coming] = [firstSeason(plan).label, leagueOf(state).season];
    if (repeat && then === 'close')
      throw invalidField('repeat', 'A season that closes the league cannot repeat.');
    if (repeat && label.length > LONGEST_STEM)
      throw invalidField('label', `label may have ${LONGEST_STEM} characters, if the season repeats.`);
    if (!(Date.parse(endsAt) > nowMs)) throw invalidField('endsAt', 'endsAt must be in the future.');
    if (state.snapshots.get(first) ?? isReserved(leagueOf(state), first)) throw labelTaken(first);
    if (coming)
      throw new Refusal('season-exists', `The season ${coming.label} has yet to end. Call it off first.`);
    yield SeasonScheduled.of(plan);
  },
  ...recognisedBy(SeasonScheduled),
});

const callOffSeason = defineCommand<{ type: 'CallOffSeason'; label: string }>({
  type: 'CallOffSeason',
  givenBy: 'organiser',
  *decide(state, command) {
    const { season } = leagueOf(state);
    if (!season || ![season.label, season.series?.stem].includes(command.label))
      throw new Refusal('season-not-found', 'No season with this label is coming.');
    yield SeasonCalledOff.of({ label: season.label });
  },
  ...recognisedBy(SeasonCalledOff),
});

export const SEASONS = {
  events: [SeasonScheduled, SeasonCalledOff],
  commands: [scheduleSeason, callOffSeason],
};
