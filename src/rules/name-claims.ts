// Who holds which name. Released checkers take Akın and Akin for one name, so the second of such a pair is marked
// `apart`, in a version of its event at which they stop.
import { distinctName, erasedName, lookupApart, lookupName } from './names.js';
import { Refusal } from './refusal.js';
import { type LeagueState, type Player, playerOf, type References, type Texts } from './state.js';

export interface Named {
  playerId: string;
  nameDigest: string;
  apart?: true;
}

export function lookupOf({ name, apart }: Pick<Player, 'name' | 'apart'>): string {
  return apart ? lookupApart(name) : lookupName(name);
}

export function claimName(state: LeagueState, { playerId, nameDigest, apart }: Named): string {
  const name = state.texts.get(nameDigest);
  if (name !== undefined) state.names.set(lookupOf({ name, apart }), playerId);
  return name ?? erasedName(playerId);
}

export function freeName(state: LeagueState, playerId: string): void {
  state.names.set(lookupOf(playerOf(state, playerId)), undefined);
}

export function playersAndNames(namings: readonly Named[], texts: Texts): References {
  const names = namings.flatMap(({ nameDigest }) => texts.get(nameDigest) ?? []);
  return {
    players: namings.map(({ playerId }) => playerId),
    names: names.flatMap((name) => [lookupName(name), lookupApart(name)]),
  };
}

export function holdersOf(state: LeagueState, namings: readonly Named[]): [References] {
  const { names = [] } = playersAndNames(namings, state.texts);
  return [{ players: names.flatMap((name) => state.names.get(name) ?? []) }];
}

/** Refuses a name that another has. Otherwise says whether it must be kept apart. A replay may lack an erased holder. */
export function checkNameFree(state: LeagueState, { playerId, nameDigest, apart }: Named): true | undefined {
  const name = state.texts.get(nameDigest);
  if (name === undefined) return apart;
  const [first, second] = [lookupName(name), lookupApart(name)].map((lookup) => state.names.get(lookup));
  const isShared = first !== undefined && first !== playerId;
  if (
    (second ?? playerId) !== playerId ||
    (isShared && distinctName(playerOf(state, first).name) === distinctName(name))
  ) {
    throw new Refusal('player-exists', `Player ${name} already exists. Choose another name.`);
  }
  return isShared || apart;
}
