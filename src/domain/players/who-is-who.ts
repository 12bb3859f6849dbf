// Which player of a league each row of a file stands for. Imports and gradebooks both go by this rule.
import { distinctName } from './names.js';

export interface Person {
  name: string;
  externalId?: string;
}

export interface ListedPerson extends Person {
  /** The name as the file has it, where `name` was numbered to tell namesakes apart. */
  sharedName?: string;
}

export interface Match<Player> {
  player: Player;
  /** False where another row has the same name, and could as well be this player. */
  isSure: boolean;
}

/** A spreadsheet that opens a CSV drops the zeros in front of an id. */
function idsDiffer(...both: [Person, Person]): boolean {
  const [one, other] = both.map(({ externalId }) => externalId?.replace(/^0+(?=\d+$)/, ''));
  return one !== undefined && other !== undefined && one !== other;
}

export function listedNames({ name, sharedName }: ListedPerson): string[] {
  return sharedName === undefined ? [name] : [sharedName, name];
}

/** A school writes "Holt, Mia" for the pupil who joins as "Mia Holt", and another of its systems the reverse. */
export function turnedNames({ name, sharedName = name }: ListedPerson): string[] {
  const [, family, given] = /^([^,]+), ?([^,]+)$/.exec(sharedName) ?? [];
  if (family !== undefined && given !== undefined) return [`${given} ${family}`];
  const space = sharedName.lastIndexOf(' ');
  return space < 0 ? [] : [`${sharedName.slice(space + 1)}, ${sharedName.slice(0, space)}`];
}

function matchedByName<Row extends ListedPerson, Player extends Person>(
  rows: readonly Row[],
  byName: ReadonlyMap<string, Player>,
  namesOf: (row: Row) => string[],
): Map<Row, Match<Player>> {
  const matches = new Map<Row, Match<Player>>();
  const claims = new Map<Player, Match<Player>>();
  for (const row of rows) {
    let isSure = true;
    for (const name of namesOf(row)) {
      const player = byName.get(distinctName(name));
      if (!player || idsDiffer(row, player)) continue;
      const earlier = claims.get(player);
      if (earlier) {
        earlier.isSure = isSure = false;
        continue;
      }
      const match = { player, isSure };
      claims.set(player, match);
      matches.set(row, match);
      break;
    }
  }
  return matches;
}

/**
 * Ids decide. A name decides only among the rows and players that are left, and never between two different ids.
 * No player is matched twice, and a row that is nobody's is not in the result.
 */
export function whoIsWho<Row extends ListedPerson, Player extends Person>(
  rows: readonly Row[],
  players: readonly Player[],
): Map<Row, Match<Player>> {
  const matches = new Map<Row, Match<Player>>();
  const byId = new Map(players.map((player) => [player.externalId, player]));
  const byName = new Map(players.map((player) => [distinctName(player.name), player]));
  for (const row of rows) {
    const player = row.externalId === undefined ? undefined : byId.get(row.externalId);
    if (!player) continue;
    matches.set(row, { player, isSure: true });
    byId.delete(row.externalId);
    byName.delete(distinctName(player.name));
  }
  for (const namesOf of byName.size > 0 ? [listedNames, turnedNames] : []) {
    const left = rows.filter((row) => !matches.has(row));
    for (const [row, match] of matchedByName(left, byName, namesOf)) {
      matches.set(row, match);
      byName.delete(distinctName(match.player.name));
    }
  }
  return matches;
}
