import type { StatementLine } from '../client/contract.js';
import type { DataOf, ForfeitReason, KeyRole, LeagueSettings, LedgerEvent, Result } from '../rules/events.js';
import { type GameKind, GAMES } from '../rules/games/index.js';
import { erasedName } from '../rules/names.js';

/** What a page of events says about the ids and digests on it. */
export interface Naming {
  names: Record<string, string>;
  texts: Record<string, string>;
}

const KEYS: Record<KeyRole, string> = {
  organiser: "An organiser's key",
  auditor: "An auditor's key",
  player: "A player's key",
};

const FORFEITS: Record<ForfeitReason, string> = {
  resigned: 'resigned, and forfeited the game',
  timeout: 'ran out of time, and forfeited the game',
  removed: 'forfeited the game on being removed from the league',
};

const VERBS: [Result, string][] = [
  ['win', 'won'],
  ['tie', 'tied'],
  ['loss', 'lost'],
];

const SECONDS_IN = { day: 86_400, hour: 3_600, minute: 60 };

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function listed(items: string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1) ?? ''}`;
}

function duration(seconds: number): string {
  const unit = Object.entries(SECONDS_IN).find(([, length]) => seconds % length === 0);
  return unit ? counted(seconds / unit[1], unit[0]) : counted(seconds, 'second');
}

/** A note may have several lines, and a sentence may be printed on a terminal. */
function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

function withNote(sentence: string, note: string | undefined): string {
  return note === undefined ? sentence : `${sentence} Note: "${oneLine(note)}"`;
}

function nameOf(data: { playerId: string; nameDigest?: string }, { names, texts }: Naming): string {
  const nameThen = data.nameDigest === undefined ? undefined : texts[data.nameDigest];
  return oneLine(nameThen ?? names[data.playerId] ?? erasedName(data.playerId));
}

function settings(league: LeagueSettings): string {
  const access = `${league.public ? 'public' : 'private'} and ${league.closed ? 'closed to' : 'open for'} bids`;
  const start = `players start with ${counted(league.startingPoints, 'point')}`;
  return `it is ${access}, ${start}, and a turn may take ${duration(league.turnSeconds)}`;
}

function aGameOf(kind: GameKind | undefined): string {
  return kind === undefined ? 'game' : `game of ${GAMES[kind].title}`;
}

function gameOpened({ kind, seats, debug, dictionary }: DataOf<'GameOpened'>): string {
  const players = seats > 1 ? ` for ${seats} players` : '';
  const words = dictionary === undefined || dictionary === 'none' ? '' : ', with real words only';
  const secret = debug ? ' Organisers can see its secret.' : '';
  return `A ${debug ? 'debug ' : ''}${aGameOf(kind)} was opened${players}${words}.${secret}`;
}

/** Such as "Ada won; Bo and Cy lost". */
export function outcomeText({ results }: DataOf<'GamePlayed'>, page: Naming): string {
  const outcomes = VERBS.flatMap(([result, verb]) => {
    const names = results.filter((seat) => seat.result === result).map((seat) => nameOf(seat, page));
    return names.length === 0 ? [] : [`${listed(names)} ${verb}`];
  });
  return outcomes.join('; ');
}

function guessSubmitted({ guess, correct, misplaced }: DataOf<'GuessSubmitted'>): string {
  if (correct === guess.length) return `guessed ${guess} and broke the code.`;
  return `guessed ${guess}: ${counted(correct, 'digit')} in the right place, ${misplaced} in the wrong place.`;
}

function pointsChanged({ reason, delta, points }: DataOf<'PointsChanged'>): string {
  const amount = counted(Math.abs(delta), 'point');
  const change = {
    game: delta < 0 ? `lost ${amount}` : `won ${amount}`,
    void: `${delta < 0 ? 'gave' : 'got'} back ${amount} from a voided game`,
    correction: `${delta < 0 ? 'lost' : 'gained'} ${amount} by a correction`,
  }[reason];
  return `${change}, and now has ${points}.`;
}

function record({ played, won, lost, tied }: DataOf<'PlayerImported'>): string {
  if (played + won + lost + tied === 0) return 'no games';
  return `${counted(played, 'game')} (${won} won, ${lost} lost, ${tied} tied)`;
}

/** One line that says what an event means, without its position or time. */
export function eventSentence({ type, data }: LedgerEvent, page: Naming): string {
  switch (type) {
    case 'LeagueCreated':
      return `The league was created: ${settings(data)}.`;
    case 'LeagueConfigured':
      return `The league's settings were changed: ${settings(data)}.`;
    case 'KeyIssued': {
      const holder = data.playerId === undefined ? '' : ` to ${nameOf({ playerId: data.playerId }, page)}`;
      return `${KEYS[data.role]} (${data.keyId.slice(0, 8)}) was issued${holder}.`;
    }
    case 'KeyRevoked':
      return `A key (${data.keyId.slice(0, 8)}) was revoked.`;
    case 'PlayerAdded':
      return `${nameOf(data, page)} joined the league with ${counted(data.points, 'point')}.`;
    case 'PlayerImported':
      return `${nameOf(data, page)} was imported with ${counted(data.points, 'point')} and ${record(data)}.`;
    case 'PlayerRenamed':
      return `A player's name was changed to ${nameOf(data, page)}.`;
    case 'PlayerRemoved':
      return `${nameOf(data, page)} was removed from the league.`;
    case 'PlayerErased':
      return `A player's names and notes were erased. They now show as ${erasedName(data.playerId)}.`;
    case 'GameOpened':
      return gameOpened(data);
    case 'BidPlaced':
      if (data.bid === 0) return `${nameOf(data, page)} took a seat in a friendly game, with no bid.`;
      return `${nameOf(data, page)} bid ${counted(data.bid, 'point')}.`;
    case 'HandThrown':
      return `${nameOf(data, page)} chose ${data.hand}, and the computer chose ${data.computerHand}.`;
    case 'GuessSubmitted':
      return `${nameOf(data, page)} ${guessSubmitted(data)}`;
    case 'LettersDealt':
      return `Letters were dealt: ${listed(data.racks)}. Seat ${data.firstSeat + 1} goes first.`;
    case 'WordPlayed':
      return `${nameOf(data, page)} played the word "${data.word}".`;
    case 'TurnPassed':
      return `${nameOf(data, page)} passed, and drew the letter "${data.letter}".`;
    case 'TurnExtended':
      return `The service kept a move waiting for ${counted(Math.ceil(data.waitedMs / 1000), 'second')}, and gave that time back.`;
    case 'SeatLeft':
      return `${nameOf(data, page)} left a game before it began, at no cost.`;
    case 'SeatForfeited':
      return `${nameOf(data, page)} ${FORFEITS[data.reason]}.`;
    case 'GameCancelled':
      return 'A game was cancelled before it began, and its bids were freed.';
    case 'GamePlayed':
      return `A ${aGameOf(data.kind)} ended: ${outcomeText(data, page)}.`;
    case 'GameVoided':
      return withNote('A game was voided, so it no longer counts.', page.texts[data.noteDigest]);
    case 'PointsChanged': {
      const note = data.noteDigest === undefined ? undefined : page.texts[data.noteDigest];
      return withNote(`${nameOf(data, page)} ${pointsChanged(data)}`, note);
    }
    case 'SnapshotTaken': {
      const contents = `${counted(data.players, 'player')} and ${counted(data.openGames, 'open game')}`;
      return `The snapshot "${data.label}" was taken, of a board with ${contents}.`;
    }
  }
}

/** One line of the answer to "Why do I have 130 points?", without its position or time. */
export function statementSentence({ reason, delta, points, kind, note }: StatementLine): string {
  const amount = counted(Math.abs(delta), 'point');
  const total = `${delta < 0 ? 'leaving' : 'making'} ${points}`;
  const unchanged = `staying at ${counted(points, 'point')}`;
  switch (reason) {
    case 'opening':
      return `Started with ${counted(points, 'point')}.`;
    case 'game':
      if (delta === 0) return `Tied a ${aGameOf(kind)}, ${unchanged}.`;
      return `${delta < 0 ? 'Lost' : 'Won'} ${amount} in a ${aGameOf(kind)}, ${total}.`;
    case 'void':
      if (delta === 0) return withNote(`Had a ${aGameOf(kind)} voided, ${unchanged}.`, note);
      return withNote(
        `${delta < 0 ? 'Gave' : 'Got'} back ${amount} from a voided ${aGameOf(kind)}, ${total}.`,
        note,
      );
    case 'correction':
      return withNote(`${delta < 0 ? 'Lost' : 'Gained'} ${amount} by a correction, ${total}.`, note);
  }
}

export function aheadSentence(aheadSeconds: number): string {
  const unit = Object.values(SECONDS_IN).find((length) => aheadSeconds >= length) ?? 1;
  const lead = duration(Math.round(aheadSeconds / unit) * unit);
  return `The league is ${lead} ahead of the clock. A clock was or is wrong, so do not rely on its dates.`;
}
