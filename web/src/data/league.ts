import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Kind, League, LeagueClient, Me, Playledger } from '../../../src/client/index.js';
import { POINTS_BOARD } from '../../../src/rules/standing.js';
import type { Params } from './address.js';

export interface OpenLeague {
  service: Playledger;
  api: LeagueClient;
  league: League;
  /** Its title, or else its slug. */
  title: string;
  /** The games that the service can run. */
  kinds: Kind[];
  /** Those that this league offers. With none it is a ladder, and shows no bids. */
  offered: Kind[];
  /** From each of those kinds, and each that is played elsewhere, to its title. */
  titles: Record<string, string>;
  /** Left out for a visitor with no key. */
  me?: Me;
  may: Rights;
  /** A player's own id, or the player whom an organiser chose to play as. */
  playerId?: string;
  playAs: (playerId: string | undefined) => void;
  link: (path?: string, query?: Params) => string;
  /** Shows what a write answered, until the league has been read again. */
  showLeague: (league: League) => void;
}

export type Rights = Record<'play' | 'report' | 'audit' | 'organise' | 'createLeagues', boolean>;

export function rightsOf(me: Me | undefined): Rights {
  const organise = me?.role === 'admin' || me?.role === 'organiser';
  return {
    play: organise || me?.role === 'player',
    report: organise || me?.role === 'player' || me?.role === 'scorer',
    audit: organise || me?.role === 'auditor',
    organise,
    createLeagues: me?.role === 'admin',
  };
}

export const LeagueContext = createContext<OpenLeague | undefined>(undefined);

export function useLeague(): OpenLeague {
  const open = useContext(LeagueContext);
  if (!open) throw new Error('This component needs an open league around it.');
  return open;
}

/** A club's ladder offers no games and opens on a rating board. It has no use for points. */
export function useShowsPoints(): boolean {
  const { offered, league } = useLeague();
  return offered.length > 0 || league.homeBoard === POINTS_BOARD;
}
