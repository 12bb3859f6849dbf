// Who holds which name.
import { Refusal } from '../refusal.js';
import { type LeagueState, playerOf, type References, type Texts } from '../state.js';
import { erasedName, nameKey } from './names.js';

export interface Named {
  playerId: string;
  nameDigest: string;
}

export function claimName(state: LeagueState, { playerId, nameDigest }: Named): string {
  const name = state.texts.get(nameDigest);
  if (name !== undefined) state.names.set(nameKey(name), playerId);
  return name ?? erasedName(playerId);
}

export function freeName(state: LeagueState, playerId: string): void {
  state.names.set(nameKey(playerOf(state, playerId).name), undefined);
}

export function playersAndNames(namings: readonly Named[], texts: Texts): References {
  const names = namings.flatMap(({ nameDigest }) => texts.get(nameDigest) ?? []);
  return { players: namings.map(({ playerId }) => playerId), names: names.map(nameKey) };
}

/** Refuses a name that another player has. A replay cannot judge a name that has been erased. */
export function checkNameFree(state: LeagueState, { playerId, nameDigest }: Named): void {
  const name = state.texts.get(nameDigest);
  if (name !== undefined && (state.names.get(nameKey(name)) ?? playerId) !== playerId)
    throw new Refusal('player-exists', `Player ${name} already exists. Choose another name.`);
}
