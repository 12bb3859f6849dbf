// How a tournament that started under the first rules is ranked.
import { isDecided, type Pairing, pointsIn, type Tournament } from '../tournaments/records.js';
import { inRankOrder, type Standing } from '../tournaments/ranking.js';

/** Who goes on from a decided pairing of a knockout. A tie goes to the higher seed. */
export function victorOf({ playerIds: seeds }: Tournament, pairing: Pairing): string {
  const [[first = '', second], [own = 0, other = 0]] = [pairing.playerIds, pointsIn(pairing)];
  if (second === undefined) return first;
  const gone = pairing.games.findLast(({ id }) => id === undefined)?.points;
  // A withdrawn player does not go on, whatever they had won before.
  if (gone?.some(Boolean)) return gone[0] ? first : second;
  return (own - other || seeds.indexOf(second) - seeds.indexOf(first)) > 0 ? first : second;
}

/** Best first, and equals in seeding order. */
export function standingsOf(tournament: Tournament, rounds: readonly (readonly Pairing[])[]): Standing[] {
  const { format, playerIds, gamesPerPairing } = tournament;
  const sheets = new Map(
    playerIds.map((id) => [
      id,
      { score: 0, wins: 0, reached: 0, met: [] as { opponent: string; points: number }[] },
    ]),
  );
  for (const [index, round] of rounds.entries()) {
    for (const pairing of round) {
      const isBye = pairing.playerIds.length === 1;
      for (const [side, id] of pairing.playerIds.entries()) {
        const sheet = sheets.get(id);
        if (!sheet) continue;
        const points = isBye && format === 'swiss' ? gamesPerPairing : (pointsIn(pairing)[side] ?? 0);
        sheet.score += points;
        sheet.wins += pairing.games.filter((game) => game.points?.[side] === 1).length;
        // A bye counts as an opponent with the player's own score.
        sheet.met.push({ opponent: pairing.playerIds[1 - side] ?? id, points });
        if (format === 'knockout')
          sheet.reached = index + 1 + Number(isDecided(pairing) && victorOf(tournament, pairing) === id);
      }
    }
  }

  const scoreOf = (id: string): number => sheets.get(id)?.score ?? 0;
  const rows = [...sheets].map(([playerId, { score, wins, reached, met }]) => {
    const buchholz = met.reduce((total, { opponent }) => total + scoreOf(opponent), 0);
    const berger = met.reduce((total, { opponent, points }) => total + points * scoreOf(opponent), 0);
    const tieBreaks = { 'round-robin': [berger, wins], swiss: [buchholz, berger], knockout: [reached] }[
      format
    ];
    return { playerId, score, tieBreaks, order: format === 'knockout' ? tieBreaks : [score, ...tieBreaks] };
  });
  return inRankOrder(rows);
}
