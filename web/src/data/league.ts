import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Kind, League, LeagueClient, Me, Playledger } from '../../../src/client/index.js';
import { POINTS_BOARD } from '../../../src/domain/players/standing.js';
import type { Params } from './address.js';
import type { ScoreBoard } from '../scores/score-words.js';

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
  /** From each of those kinds, each that is played elsewhere and each score board, to its title. */
  titles: Record<string, string>;
  scoreBoards: ScoreBoard[];
  /** It has never had points, and plays nothing. So it shows no word of points, bids or games. */
  scoresOnly: boolean;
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

/** A club's ladder offers no games and opens on a rating board. Like a league of scores, it has no use for points. */
export function useShowsPoints(): boolean {
  const { offered, league, scoreBoards, scoresOnly } = useLeague();
  const opensOnRatings = ![POINTS_BOARD, ...scoreBoards.map(({ board }) => board)].includes(league.homeBoard);
  return !scoresOnly && (offered.length > 0 || !opensOnRatings);
}
