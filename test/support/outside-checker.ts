/** What an outsider could write from the published format and rules. It must import nothing of the product. */
import { createHash, createHmac } from 'node:crypto';

const LETTERS =
  'aaaaaaaaabbccddddeeeeeeeeeeeeffggghhiiiiiiiiijkllllmmnnnnnnooooooooppqrrrrrrssssttttttuuuuvvwwxyyz';

export const NO_HASH = '0'.repeat(64);

const hex = (digits: string) => Buffer.from(digits, 'hex');

export function sha256(...parts: (string | Uint8Array)[]) {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');
}

/** RFC 8785 writes strings and numbers as JSON.stringify does, and orders names by UTF-16 code unit. */
export function canonical(value): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`);
  return `{${members.join(',')}}`;
}

export function hashOf(previousHash: string, event) {
  const unhashed = { ...event };
  delete unhashed.hash;
  return sha256(hex(previousHash), canonical(unhashed));
}

export function draw(key: Uint8Array, label: string, n: number) {
  for (let counter = 0; ; counter++) {
    const x = createHmac('sha256', key).update(`${label}:${counter}`).digest().readUInt32BE(0);
    if (x < 2 ** 32 - (2 ** 32 % n)) return x % n;
  }
}

export function handOf(seed: string) {
  return ['rock', 'paper', 'scissors'][draw(hex(seed), 'hand', 3)];
}

export function codeOf(seed: string) {
  const digits = [...'0123456789'];
  return [0, 1, 2].map((i) => digits.splice(draw(hex(seed), `digit:${i}`, 10 - i), 1)[0]).join('');
}

export function dealOf(seed: string, nonces: string[]) {
  const key = createHmac('sha256', hex(seed)).update(canonical(nonces)).digest();
  const drawn = nonces.map(() => 0);
  const nextLetter = (seat: number) => LETTERS[draw(key, `letter:${seat}:${drawn[seat]++}`, 98)];
  const racks = nonces.map((_, seat) => Array.from({ length: 7 }, () => nextLetter(seat)).join(''));
  return { racks, nextLetter, firstSeat: draw(key, 'first', nonces.length) };
}

export function recordsOf(archive: string) {
  return archive
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Gives each broken promise as `position: what`, and counts what it confirmed. */
export function checkArchive(archive: string) {
  const records = recordsOf(archive);
  const events = records.filter(({ record }) => record === 'event').map(({ event }) => event);
  const texts = records.filter(({ record }) => record === 'text');
  const problems: string[] = [];
  const confirmed: Record<string, number> = {};
  const claim = (what: string, position: number, holds: boolean) => {
    if (holds) confirmed[what] = (confirmed[what] ?? 0) + 1;
    else problems.push(`${position}: ${what}`);
  };

  const order = records.map(({ record }) => `${record} `).join('');
  claim('records', 0, /^header (event )+(text )*end $/.test(order) && archive.endsWith('\n'));
  checkChain(records[0], events, claim);
  checkTexts(events, texts, claim);
  for (const { data } of events.filter(({ type }) => type === 'GameOpened')) {
    checkGame(
      events.filter((event) => event.data.gameId === data.gameId),
      claim,
    );
  }
  return { problems, confirmed };
}

function checkChain(header, events, claim) {
  claim('header', 0, header.format === 'playledger-archive' && [1, 2].includes(header.version));
  let last = { position: 0, commandEnd: 0, at: '', hash: NO_HASH };
  for (const event of events) {
    const { position, commandEnd, at } = event;
    const isNewCommand = last.commandEnd === last.position;
    claim('position', position, position === last.position + 1 && event.league === header.league);
    claim('commandEnd', position, isNewCommand ? commandEnd >= position : commandEnd === last.commandEnd);
    claim('time', position, new Date(at).toISOString() === at && at >= last.at);
    claim('actor', position, /^(admin|system|key:[0-9a-f-]{36})$/.test(event.actor));
    claim('hash', position, event.hash === hashOf(last.hash, event));
    last = event;
  }
  claim('head', last.position, header.head.position === last.commandEnd && header.head.hash === last.hash);
}

function checkTexts(events, texts, claim) {
  const erased = events.filter(({ type }) => type === 'PlayerErased').map(({ data }) => data.playerId);
  const playersOf = ({ playerId, gameId }) =>
    playerId ? [playerId] : events.filter(({ data }) => data.gameId === gameId).map((e) => e.data.playerId);
  for (const { position, data } of events) {
    const digest = data.nameDigest ?? data.noteDigest;
    if (!digest) continue;
    const kept = texts.find((text) => text.digest === digest);
    if (kept)
      claim('text', position, kept.salt.length === 32 && sha256(hex(kept.salt), kept.text) === digest);
    else
      claim(
        'erasure',
        position,
        playersOf(data).some((id) => erased.includes(id)),
      );
  }
}

function checkGame([opened, ...events], claim) {
  const ending = events.find(({ type }) => type === 'GamePlayed' || type === 'GameCancelled');
  if (!ending) return;
  const { seed } = ending.data;
  claim('commitment', ending.position, sha256(hex(seed)) === opened.data.commitment);

  let seats: { playerId: string; bid: number; nonce: string }[] = [];
  let deal: ReturnType<typeof dealOf>;
  for (const { type, position, data } of events) {
    if (type === 'BidPlaced') seats.push(data);
    if (type === 'SeatLeft') seats = seats.filter(({ playerId }) => playerId !== data.playerId);
    if (type === 'HandThrown') claim('hand', position, data.computerHand === handOf(seed));
    if (type === 'GuessSubmitted') {
      const code = codeOf(seed);
      const correct = [...data.guess].filter((digit, place) => code[place] === digit).length;
      const present = [...data.guess].filter((digit) => code.includes(digit)).length;
      claim('answer', position, data.correct === correct && data.misplaced === present - correct);
    }
    if (type === 'LettersDealt') {
      deal = dealOf(
        seed,
        seats.map(({ nonce }) => nonce),
      );
      claim('racks', position, canonical(data.racks) === canonical(deal.racks));
      claim('first seat', position, data.firstSeat === (seats[0].bid > 0 ? deal.firstSeat : 0));
    }
    if (type === 'TurnPassed') {
      const seat = seats.findIndex(({ playerId }) => playerId === data.playerId);
      claim('letter', position, data.letter === deal!.nextLetter(seat));
    }
  }
}
