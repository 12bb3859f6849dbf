import { playGames, playRate } from './bots.js';
import { alternate } from './report.js';

/** Emmett reads a player's whole stream for each command, so older leagues would hold it back. */
const ROUNDS_OF_AN_EMMETT_LEAGUE = 3;
/** A server's code is still being optimised for its first few seconds under load. */
const WARMING_ROUNDS = 3;

/** Each player's first game loads them into whatever cache the server has. */
async function newSeats(server, prefix, { leagues, players, connections }) {
  const seats = [];
  for (let n = 0; n < leagues; n++)
    seats.push(...(await server.newLeague(`${prefix}-${n}`, Math.ceil(players / leagues))));
  await playGames(server.url, seats, { connections, kinds: ['rock-paper-scissors'], gamesEach: 1 });
  return seats;
}

/** The samples of the same play on each server, once they are warm. */
export async function race(servers, { name, measure = playRate, ...given }, { rounds, seconds, sized }) {
  const load = { leagues: 1, players: sized(1_024, 64), connections: 64, ...given };
  const contender = ([label, server]) => {
    let [seats, played] = [undefined, 0];
    const play = async () => {
      if (!seats || (label === 'emmett' && played % ROUNDS_OF_AN_EMMETT_LEAGUE === 0))
        seats = await newSeats(server, `${name}-${played}`, load);
      played++;
      return measure(server, seats, { connections: load.connections, seconds });
    };
    return [label, play];
  };
  const contenders = Object.fromEntries(Object.entries(servers).map(contender));
  await alternate(sized(WARMING_ROUNDS, 1), contenders);
  return alternate(rounds, contenders);
}
