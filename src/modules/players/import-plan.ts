// What a file would do to a league: who is new, and what it says differently of the others.
import type { Sql } from '../../database/sql.js';
import { distinctName, numberedName } from '../../domain/players/names.js';
import { type Match, whoIsWho } from '../../domain/players/who-is-who.js';
import { type LineError, Refusal } from '../../domain/refusal.js';
import type { FilePlayer, PlayerFile } from '../../formats/player-file/index.js';
import type { ImportDto } from './dto/import-options.dto.js';
import type { ChangedPlayer } from './dto/player.dto.js';
import { type Member, membersLike } from './members.js';

export const MOST_LINES_SHOWN = 100;

type Matches = Map<FilePlayer, Match<Member>>;

export interface ImportPlan {
  added: FilePlayer[];
  changed: ChangedPlayer[];
  /** Those of `changed` whose group or id is to be stored. */
  updated: ChangedPlayer[];
  /** The ids of the league's players who are in the file. */
  listed: string[];
  warnings: LineError[];
}

function isRenamed(row: FilePlayer, { name }: Member): boolean {
  const listed = distinctName(row.sharedName ?? row.name);
  return ![name, name.replace(/ \(\d+\)$/, '')].map(distinctName).includes(listed);
}

function alreadyThere(matches: Matches, { table }: PlayerFile, { idColumn = 'none' }: ImportDto): Refusal {
  const byId = [...matches].filter(
    ([row, { player }]) =>
      row.externalId !== undefined &&
      row.externalId === player.externalId &&
      (idColumn !== 'none' || isRenamed(row, player)),
  );
  const errors = [...matches].slice(0, MOST_LINES_SHOWN).map(([row, { player }]) => ({
    line: row.line,
    message: isRenamed(row, player)
      ? `Player ${player.name} has this id.`
      : `Player ${row.name} already exists.`,
  }));
  const detail =
    `The league already has ${matches.size} of these players, so none was imported. ` +
    'Use skipExisting to add only the others, or updateExisting to take their groups and ids too.';
  return new Refusal(byId.length > 0 ? 'external-id-exists' : 'player-exists', detail, errors, { table });
}

/** A file in which nobody has a group says nothing of groups. */
function changeOf(row: FilePlayer, player: Member, hasGroups: boolean): ChangedPlayer | undefined {
  const change = {
    ...(isRenamed(row, player) && { nameInFile: row.sharedName ?? row.name }),
    ...(hasGroups && row.group !== player.group && { group: { from: player.group, to: row.group } }),
    ...(player.externalId === undefined && row.externalId !== undefined && { externalId: row.externalId }),
  };
  return Object.keys(change).length > 0
    ? { line: row.line, id: player.id, name: player.name, ...change }
    : undefined;
}

/** The first numbered form of a name that is neither in the league nor among `taken`, which it then joins. */
async function freeName(sql: Sql, leagueId: number, name: string, taken: Set<string>): Promise<string> {
  for (let number = 2; ; number++) {
    const free = numberedName(name, number);
    if (taken.has(distinctName(free))) continue;
    taken.add(distinctName(free));
    const alike = await membersLike(sql, leagueId, [{ name: free }]);
    if (alike.every((member) => distinctName(member.name) !== distinctName(free))) return free;
  }
}

export async function planImport(
  sql: Sql,
  leagueId: number,
  file: PlayerFile,
  options: ImportDto,
): Promise<ImportPlan> {
  const members = await membersLike(sql, leagueId, file.players);
  const matches = whoIsWho(file.players, members);
  if (matches.size > 0 && !options.skipExisting && !options.updateExisting)
    throw alreadyThere(matches, file, options);

  const plan: ImportPlan = { added: [], changed: [], updated: [], listed: [], warnings: [] };
  const warn = (line: number, message: string): void => {
    if (plan.warnings.length < MOST_LINES_SHOWN) plan.warnings.push({ line, message });
  };
  const hasGroups = file.players.some(({ group }) => group !== undefined);
  const inLeague = new Set(members.map(({ name }) => distinctName(name)));
  let newNames: Set<string> | undefined;
  for (const row of file.players) {
    const match = matches.get(row);
    if (match) {
      const { player, isSure } = match;
      plan.listed.push(player.id);
      const change = isSure && player.isActive && changeOf(row, player, hasGroups);
      if (change) plan.changed.push(change);
      if (!isSure)
        warn(
          row.line,
          'Several rows could be the player of this name, who was left alone. Give that player an id.',
        );
      else if (isRenamed(row, player))
        warn(row.line, 'The league has this id under another name, which was kept.');
    } else if (inLeague.size > 0 && inLeague.has(distinctName(row.name))) {
      warn(row.line, 'Another player of the league has this name, so it got a number after it.');
      newNames ??= new Set(
        file.players.filter((each) => !matches.has(each)).map(({ name }) => distinctName(name)),
      );
      plan.added.push({ ...row, name: await freeName(sql, leagueId, row.sharedName ?? row.name, newNames) });
    } else plan.added.push(row);
  }
  if (options.updateExisting)
    plan.updated = plan.changed.filter(({ group, externalId }) => group ?? externalId);
  return plan;
}
