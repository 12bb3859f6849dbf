import { erasedName } from './players/names.js';

/** What a page of events says about the ids and digests on it. */
export interface Naming {
  names: Record<string, string>;
  texts: Record<string, string>;
  /** From the position of a rename to the name that it replaced. */
  formerNames?: Record<string, string>;
  /** From a kind of game to its title. */
  titles?: Record<string, string>;
  /** From the position of a move to its game's own words for it. */
  phrases?: Record<string, string>;
}

const SECONDS_IN = { day: 86_400, hour: 3_600, minute: 60 };

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function listed(items: string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1) ?? ''}`;
}

export function duration(seconds: number): string {
  const unit = Object.entries(SECONDS_IN).find(([, length]) => seconds % length === 0);
  return unit ? counted(seconds / unit[1], unit[0]) : counted(seconds, 'second');
}

export function roughDuration(seconds: number): string {
  const unit = Object.values(SECONDS_IN).find((length) => seconds >= length) ?? 1;
  return duration(Math.round(seconds / unit) * unit);
}

/** A note may have several lines, and a sentence may be printed on a terminal. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

export function withNote(sentence: string, note: string | undefined): string {
  return note === undefined ? sentence : `${sentence} Note: "${oneLine(note)}"`;
}

export function nameOf(data: { playerId: string; nameDigest?: string }, { names, texts }: Naming): string {
  const nameThen = data.nameDigest === undefined ? undefined : texts[data.nameDigest];
  return oneLine(nameThen ?? names[data.playerId] ?? erasedName(data.playerId));
}

/** A game whose module is not at hand is called after its kind: `connect-four` is Connect Four. */
export function titleOf(kind: string, titles: Record<string, string> = {}): string {
  if (Object.hasOwn(titles, kind)) return oneLine(titles[kind] ?? kind);
  return kind.replace(/(^|-)(.)/g, (_, dash: string, letter: string) => (dash && ' ') + letter.toUpperCase());
}
