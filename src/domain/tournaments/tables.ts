// A round of a Swiss with more than two seats. No search finds the best tables in time, so the rule is a procedure.
// It counts in whole numbers, and a replay follows it to the same tables:
// 1. The players are ranked by score, and then by seed.
// 2. Those for whom there is no seat get byes: the lowest of those who have had fewest.
// 3. The rest fill the tables from the top. Before anybody has met, they are dealt round the tables like cards.
// 4. Each in turn changes places with whoever lowers the cost most, until no exchange lowers it. Two at one table cost
//    the square of their gap in levels, and for each earlier meeting half the square of the number of levels.
// 5. At each table, those who have had the later seats so far get the earlier ones.

export interface Seating {
  seats: number;
  /** Whether a table may have one seat less. */
  smallerTables: boolean;
}

/** All that the tables of a round know of a player. */
export interface TablePlayer {
  id: string;
  /** How many different scores are lower. */
  level: number;
  /** An opponent is listed once for each round at one table. */
  met: string[];
  byes: number;
  /** Over their tables so far, the seats after theirs less those before it. */
  lead: number;
}

interface Table {
  guests: Guest[];
  /** The sum of its players' levels. */
  levels: number;
  /** For each rank, how often that player has met those who sit here. */
  meetings: Int32Array;
}

interface Guest extends Pick<TablePlayer, 'id' | 'level' | 'lead'> {
  rank: number;
  /** How often they have met those at their table. */
  repeats: number;
  /** For each rank, how often they have met that player. */
  meetings: Int32Array;
  table: Table;
}

/** This bounds the time that a round of hundreds takes. */
const MOST_PASSES = 10;

export function fewestSeats({ seats, smallerTables }: Seating): number {
  return seats - Number(smallerTables);
}

/** The tables for so many players, the full ones first. Whoever is left over has a bye. */
export function tableSizes(players: number, { seats, smallerTables }: Seating): number[] {
  const tables = Math.ceil(players / seats);
  const emptySeats = tables * seats - players;
  return smallerTables && emptySeats <= tables
    ? Array.from({ length: tables }, (_, table) => (table < tables - emptySeats ? seats : seats - 1))
    : Array.from({ length: Math.floor(players / seats) }, () => seats);
}

/** Seats a player at their table, or with −1 takes them from it. */
function count(guest: Guest, step: 1 | -1): void {
  const { table, meetings } = guest;
  table.guests = step > 0 ? [...table.guests, guest] : table.guests.filter((other) => other !== guest);
  table.levels += step * guest.level;
  for (let rank = 0; rank < meetings.length; rank++)
    table.meetings[rank] = (table.meetings[rank] ?? 0) + step * (meetings[rank] ?? 0);
  for (const other of table.guests) other.repeats = table.meetings[other.rank] ?? 0;
}

/** How much the squares of the gaps between every two at a table grow once `comer` has the seat of `leaver`. */
function addedGaps({ table, level }: Guest, comer: Guest): number {
  const [others, theirLevels] = [table.guests.length - 1, table.levels - level];
  return (comer.level - level) * (others * (comer.level + level) - 2 * theirLevels);
}

/** Makes the best exchange for one player, the highest ranked of equals, and says whether any lowered the cost. */
function exchange(guest: Guest, guests: readonly Guest[], costOfARepeat: number): boolean {
  const { table, meetings, rank, repeats } = guest;
  let best: Guest | undefined;
  let least = 0;
  for (const other of guests) {
    if (other.table === table) continue;
    const afterwards =
      (table.meetings[other.rank] ?? 0) + (other.table.meetings[rank] ?? 0) - 2 * (meetings[other.rank] ?? 0);
    const cost =
      costOfARepeat * (afterwards - repeats - other.repeats) +
      addedGaps(guest, other) +
      addedGaps(other, guest);
    if (cost >= least) continue;
    best = other;
    least = cost;
  }
  if (!best) return false;
  for (const each of [guest, best]) count(each, -1);
  [guest.table, best.table] = [best.table, table];
  for (const each of [guest, best]) count(each, 1);
  return true;
}

function firstSeating(ranked: readonly TablePlayer[], sizes: readonly number[]): Guest[] {
  const ranks = new Map(ranked.map(({ id }, rank) => [id, rank]));
  const chairs = sizes.flatMap((length) => {
    const table: Table = { guests: [], levels: 0, meetings: new Int32Array(ranked.length) };
    return Array.from({ length }, (_, seat) => ({ table, seat }));
  });
  if (ranked.every(({ met }) => met.length === 0)) chairs.sort((a, b) => a.seat - b.seat);
  return ranked.flatMap(({ id, level, lead, met }, rank) => {
    const table = chairs[rank]?.table;
    if (!table) return [];
    const meetings = new Int32Array(ranked.length);
    for (const other of met.map((each) => ranks.get(each)))
      if (other !== undefined) meetings[other] = (meetings[other] ?? 0) + 1;
    const guest = { id, level, lead, rank, repeats: 0, meetings, table };
    count(guest, 1);
    return guest;
  });
}

/** The tables from the top, and then the byes. Nothing, if there are too few for a table. `field` is in seeding order. */
export function tablesOf(field: readonly TablePlayer[], seating: Seating): string[][] | undefined {
  const sizes = tableSizes(field.length, seating);
  if (sizes.length === 0) return undefined;
  const ranked = field.toSorted((a, b) => b.level - a.level);
  const seats = sizes.reduce((total, size) => total + size, 0);
  const resting = ranked.toSorted((a, b) => b.byes - a.byes).slice(seats);
  const guests = firstSeating(
    ranked.filter((player) => !resting.includes(player)),
    sizes,
  );
  const levels = (ranked[0]?.level ?? 0) + 1;
  const costOfARepeat = Math.ceil(levels ** 2 / 2);
  for (let pass = 0, isBetter = true; isBetter && pass < MOST_PASSES; pass++) {
    isBetter = false;
    for (const guest of guests) if (exchange(guest, guests, costOfARepeat)) isBetter = true;
  }
  return [
    ...[...new Set(guests.map(({ table }) => table))].map((table) =>
      table.guests.toSorted((a, b) => a.lead - b.lead || a.rank - b.rank).map(({ id }) => id),
    ),
    ...resting.map(({ id }) => [id]),
  ];
}

/** What is wrong with tables that are set by hand. They may repeat any meeting. */
export function faultOfTables(round: readonly string[][], seating: Seating): string | undefined {
  const listed = round.flat();
  if (new Set(listed).size < listed.length) return 'Each player can be seated only once.';
  const tables = round.filter(({ length }) => length !== 1);
  if (
    tables.length > 0 &&
    tables.every(({ length }) => length >= fewestSeats(seating) && length <= seating.seats)
  )
    return undefined;
  const sizes = `${seating.smallerTables ? `${fewestSeats(seating)} or ` : ''}${seating.seats}`;
  return `A round has at least one table, and each has ${sizes} players. One alone has a bye.`;
}
