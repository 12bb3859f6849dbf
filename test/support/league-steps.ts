import { everyItem, type LeagueClient } from '../../src/client/index.js';

/** Adds them in this order, and gives their ids. */
export async function addPlayers(league: LeagueClient, ...names: string[]) {
  const ids: string[] = [];
  for (const name of names) ids.push((await league.addPlayer(name)).id);
  return ids;
}

export async function playersTxt(league: LeagueClient) {
  return (await league.exportBoard()).text();
}

export async function allEvents(league: LeagueClient) {
  const events = [];
  for await (const event of everyItem((paging) => league.events(paging))) events.push(event);
  return events;
}

/** Listens, without touching any game, until an event of that type follows the position. */
export async function nextEvent(league: LeagueClient, type: string, after: number) {
  for await (const event of league.follow({ after })) if (event.type === type) return event;
  throw new Error(`The stream ended before ${type}.`);
}
