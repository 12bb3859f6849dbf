import { upcast } from './events.js';
import { GAMES_WITHOUT_WORDS } from './games/built-in/index.js';
import { aGameOf } from './games/kinds.js';
import { type By, withActor } from './keys/actors.js';
import type { Reason } from './players/standing.js';
import { EVENTS, type LedgerEvent } from './rulebook.js';
import type { EndedBy, ForfeitReason } from './state.js';
import { counted, type Naming, roughDuration, withNote } from './wording.js';

function withTitles<Page extends Pick<Naming, 'titles'>>(page: Page): Page {
  return { ...page, titles: { ...GAMES_WITHOUT_WORDS.titles, ...page.titles } };
}

/** One line that says what an event means, without its position or time. */
export function eventSentence(event: LedgerEvent, page: Naming & { actors?: Record<string, By> }): string {
  const sentence = EVENTS.get(event.type)?.sentence(upcast(event).data, withTitles(page), event.position);
  return withActor(sentence ?? `An event of a later playledger: ${event.type}.`, page.actors?.[event.actor]);
}

interface Line {
  reason: Reason;
  delta: number;
  points: number;
  kind?: string;
  endedBy?: EndedBy;
  forfeitedBy?: ForfeitReason;
  debug?: boolean;
  note?: string;
  by?: By;
}

const OWN_FORFEITS: Record<ForfeitReason, string> = {
  resigned: 'by resigning',
  timeout: 'by running out of time',
  removed: 'on being removed',
  banned: 'on being banned',
};

const ENDED_BY: Record<EndedBy, string> = {
  moves: '',
  season: ' when the season ended',
  'called-off': '',
  declined: '',
  resigned: ' when another player resigned',
  timeout: ' when another player ran out of time',
  removed: ' when another player was removed',
  banned: ' when another player was banned',
};

/** One line of the answer to "Why do I have 130 points?", without its position or time. */
export function statementSentence(line: Line, titles?: Naming['titles']): string {
  return withActor(changeSentence(line, titles), line.by);
}

function changeSentence(
  { reason, delta, points, kind, endedBy = 'moves', forfeitedBy, debug, note }: Line,
  titles?: Naming['titles'],
): string {
  const amount = counted(Math.abs(delta), 'point');
  const total = `${delta < 0 ? 'leaving' : 'making'} ${points}`;
  const unchanged = `staying at ${counted(points, 'point')}`;
  const game = (debug ? 'debug ' : '') + aGameOf(kind, withTitles({ titles }));
  switch (reason) {
    case 'opening':
      return `Started with ${counted(points, 'point')}.`;
    case 'game':
      if (delta === 0) return `Tied a ${game}, ${unchanged}.`;
      if (forfeitedBy) return `Lost ${amount} in a ${game} ${OWN_FORFEITS[forfeitedBy]}, ${total}.`;
      return `${delta < 0 ? 'Lost' : 'Won'} ${amount} in a ${game}${ENDED_BY[endedBy]}, ${total}.`;
    case 'void':
      if (delta === 0) return withNote(`Had a ${game} voided, ${unchanged}.`, note);
      return withNote(`${delta < 0 ? 'Gave' : 'Got'} back ${amount} from a voided ${game}, ${total}.`, note);
    case 'award':
      return withNote(`Was awarded ${amount}, ${total}.`, note);
    case 'top-up':
      return `Was topped up by ${amount}, ${total}.`;
    case 'reset':
      return `Started a new season with ${counted(points, 'point')}.`;
    case 'correction':
      return withNote(`${delta < 0 ? 'Lost' : 'Gained'} ${amount} by a correction, ${total}.`, note);
  }
}

export function aheadSentence(aheadSeconds: number): string {
  const lead = roughDuration(aheadSeconds);
  return `The league is ${lead} ahead of the clock. A clock was or is wrong, so do not rely on its dates.`;
}

/** An audit's verdict, with no full stop. */
export function verdictSentence(audit: {
  problems: unknown[];
  notices: unknown[];
  unchecked?: unknown;
}): string {
  const { length } = audit.notices;
  if (audit.problems.length > 0) return `The audit found ${counted(audit.problems.length, 'problem')}`;
  const sums = audit.unchecked ? 'Some games could not be checked' : 'Every point is accounted for';
  if (length === 0) return sums;
  return `${sums}, ${audit.unchecked ? 'and' : 'but'} ${length === 1 ? '1 thing is' : `${length} things are`} worth a look`;
}
