// What is printed and hung on the wall.
import { ArrowLeft, Printer } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Tournament } from '../../../src/client/index.js';
import { figureText, scoreText } from '../../../src/domain/tournaments/shares.js';
import { tieBreaksOf } from '../../../src/domain/tournaments/standings.js';
import { useLeague } from '../data/league.js';
import { Button, LinkButton } from '../ui/button.js';
import { PageHead } from '../ui/page-head.js';
import { Absent } from './rounds.js';
import {
  absentFrom,
  coloursOf,
  isGame,
  isLikeChess,
  nameIn,
  pointsText,
  roundName,
  stateOfTournament,
  titleOfTournament,
} from './use-tournament.js';

export const CROSS_TABLE = 'cross-table';

function Table({ name, head, rows }: { name: string; head: string[]; rows: string[][] }): JSX.Element {
  return (
    <div class="standings sheet" tabIndex={0} role="group" aria-label={name}>
      <table>
        <thead>
          <tr>
            {head.map((text) => (
              <th key={text} scope="col">
                {text}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((text, column) => (
                <td key={column}>
                  <bdi>{text}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A row for each seat, with room to write its result. */
function TableSheet({ tournament, round }: { tournament: Tournament; round: number }): JSX.Element {
  const rows = (tournament.rounds[round - 1]?.pairings ?? []).flatMap((pairing) =>
    pairing.playerIds.map((id, seat) =>
      isGame(pairing)
        ? [
            String(pairing.board),
            String(seat + 1),
            nameIn(tournament, id),
            pointsText(tournament, pairing, seat),
          ]
        : ['', '', nameIn(tournament, id), 'Bye'],
    ),
  );
  return <Table name="Pairings" head={['Table', 'Seat', 'Player', 'Result']} rows={rows} />;
}

function PairingSheet({ tournament, round }: { tournament: Tournament; round: number }): JSX.Element {
  const [first, second] = coloursOf(tournament) ?? ['First', 'Second'];
  const pairings = tournament.rounds[round - 1]?.pairings.filter(({ playerIds }) => playerIds.length > 0);
  const rows = (pairings ?? []).map((pairing) => {
    const [one = '', other = ''] = pairing.playerIds.map((id) => nameIn(tournament, id));
    const result = pairing.decided
      ? `${pointsText(tournament, pairing, 0)} : ${pointsText(tournament, pairing, 1)}`
      : '';
    return isGame(pairing) ? [String(pairing.board), one, result, other] : ['', one, 'Bye', ''];
  });
  return <Table name="Pairings" head={['Board', first, 'Result', second]} rows={rows} />;
}

function CrossTable({ tournament }: { tournament: Tournament }): JSX.Element {
  const { rounds, standings } = tournament;
  const numbers = new Map(standings.map(({ playerId }, index) => [playerId, index + 1]));
  const letters = coloursOf(tournament) && ['w', 'b'];
  const cellsByRound = rounds.map(({ pairings }, index) => {
    const cells = new Map(
      absentFrom(tournament, index + 1).map(({ playerId, points }) => [
        playerId,
        `Absent ${scoreText(points)}`,
      ]),
    );
    for (const pairing of pairings)
      for (const [side, id] of pairing.playerIds.entries()) {
        const opponents = pairing.playerIds
          .flatMap((other) => (other === id ? [] : (numbers.get(other) ?? [])))
          .join(', ');
        cells.set(
          id,
          opponents
            ? `${opponents}${letters?.[side] ?? ':'} ${pointsText(tournament, pairing, side)}`
            : 'Bye',
        );
      }
    return cells;
  });
  const rows = standings.map(({ playerId, name, rank, score, tieBreaks }, index) => [
    String(index + 1),
    name,
    ...cellsByRound.map((cells) => cells.get(playerId) ?? ''),
    scoreText(score),
    ...[...tieBreaks, rank].map(figureText),
  ]);
  const head = [
    'No.',
    'Player',
    ...rounds.map((_, index) => `R${index + 1}`),
    'Score',
    ...Object.values(tieBreaksOf(tournament)),
    'Rank',
  ];
  return (
    <>
      <Table name="Cross-table" head={head} rows={rows} />
      <small>
        Each round has the {tournament.seats > 2 ? 'opponents’ numbers' : 'opponent’s number'}
        {letters && ', the colour'} and the points.{isLikeChess(tournament) && ' + and − are forfeits.'}
      </small>
    </>
  );
}

/** `sheet` is the number of a round, or `CROSS_TABLE`. */
export function Sheet({ tournament, sheet }: { tournament: Tournament; sheet: string }): JSX.Element {
  const { link } = useLeague();
  const round = tournament.rounds[Number(sheet) - 1] && Number(sheet);
  const Pairings = tournament.seats > 2 ? TableSheet : PairingSheet;
  useLayoutEffect(() => scrollTo(0, 0), []);
  return (
    <>
      <PageHead
        title={titleOfTournament(tournament)}
        lead={
          round
            ? `Pairings · ${roundName(tournament, round)}`
            : `Cross-table · ${stateOfTournament(tournament)}`
        }
      />
      <div class="actions unprinted">
        <Button look="primary" icon={Printer} onClick={() => print()}>
          Print
        </Button>
        <LinkButton icon={ArrowLeft} href={link(`tournaments/${tournament.label}`)}>
          The tournament
        </LinkButton>
      </div>
      {round ? (
        <>
          <Pairings tournament={tournament} round={round} />
          <Absent tournament={tournament} round={round} />
        </>
      ) : (
        <CrossTable tournament={tournament} />
      )}
    </>
  );
}
