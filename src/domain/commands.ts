// What any command says of itself, through its definition.
import type { CommandDefinition, Context, Decision, Recorded } from './command.js';
import { extensionBy } from './games/deadlines.js';
import { lostTime, type Outage } from './games/lost-time.js';
import { checkRight } from './rights.js';
import { type Command, COMMANDS } from './rulebook.js';
import { isOverdue, leagueOf, type LeagueState, type References, THE_LEAGUE } from './state.js';
import { stateForJudging } from './upcasters/older-rules.js';

const byType = new Map<string, CommandDefinition>();

/** `COMMANDS` are searched once for each question, since a replay asks the same ones for every command. */
function commandsWhere(
  fits: (definition: CommandDefinition, eventType: string) => unknown,
): (eventType?: string) => CommandDefinition[] {
  const found = new Map<string, CommandDefinition[]>();
  return (eventType = '') => {
    let definitions = found.get(eventType);
    if (!definitions) found.set(eventType, (definitions = COMMANDS.filter((each) => fits(each, eventType))));
    return definitions;
  };
}

const endingWith = commandsWhere(({ endsWith }, type) => endsWith?.includes(type));
const beginningWith = commandsWhere(({ beginsWith }, type) => beginsWith?.includes(type));
const fallingDue = commandsWhere((definition) => 'due' in definition);

export function definitionOf({ type }: Command): CommandDefinition {
  const definition = byType.get(type) ?? COMMANDS.find((listed) => listed.type === type);
  if (!definition) throw new Error(`No rule decides ${type}.`);
  byType.set(type, definition);
  return definition;
}

/** The events that a command causes. */
export function decide(state: LeagueState, command: Command, context: Context): Decision {
  const definition = definitionOf(command);
  checkRight(state, context, definition, command);
  if (definition.creates !== 'league') leagueOf(state);
  const { replay } = context;
  return definition.decide(replay ? stateForJudging(state, replay.next) : state, command, context);
}

/** The command that would have caused these events, if any does. */
export function recognise(state: LeagueState, events: Recorded): Command | undefined {
  for (const definition of [...endingWith(events.at(-1)?.type), ...beginningWith(events[0].type)]) {
    const fields = definition.recognise?.(events, state);
    if (fields) return Object.assign({}, fields, { type: definition.type }) as Command;
  }
  return undefined;
}

export function needsOf(state: LeagueState, command: Command): References {
  return definitionOf(command).needs?.(command, state.texts) ?? {};
}

/** The open games of the players that a command names, and then the games that it names or queues for. */
export function gamesTouched(state: LeagueState, command: Command): string[] {
  const { players = [], games = [], queues = [] } = needsOf(state, command);
  const touched: string[] = [];
  for (const id of players) for (const { gameId } of state.players.get(id)?.bids ?? []) touched.push(gameId);
  return touched.concat(
    games,
    queues.flatMap((key) => state.queues.get(key) ?? []),
  );
}

/** The service's own command that precedes every other from this time on, if one is due. */
export function dueInLeague(state: LeagueState, nowMs: number): Command | undefined {
  if (!state.league.get(THE_LEAGUE)) return undefined;
  for (const definition of fallingDue()) {
    const command = definition.due?.(state, nowMs);
    if (command) return command as Command;
  }
  return undefined;
}

/**
 * A game's deadline precedes only a command that touches that game, and that came after it. First the turn gets back
 * what `outages` took from it, and the time that this command, if it is the awaited move, has waited in the service.
 * Apply each before asking for the next.
 */
export function* dueInGames(
  state: LeagueState,
  command: Command,
  { cameMs, nowMs, outages }: { cameMs: number; nowMs: number; outages: readonly Outage[] },
): Generator<Command> {
  for (const gameId of gamesTouched(state, command)) {
    const game = state.games.get(gameId);
    if (!game || !isOverdue(game, nowMs)) continue;
    const isPlayed = definitionOf(command).plays?.(command, state) === gameId;
    if (!isPlayed && !isOverdue(game, cameMs)) continue;
    const lost = lostTime(game, isPlayed ? [...outages, { fromMs: cameMs, untilMs: nowMs }] : outages, nowMs);
    yield lost && !isOverdue(game, cameMs - lost.lostMs)
      ? extensionBy(gameId, lost)
      : { type: 'ExpireGame', gameId };
  }
}
