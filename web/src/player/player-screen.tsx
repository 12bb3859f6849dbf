import { ChartLine, ScrollText, Trophy } from 'lucide-preact';
import type { JSX } from 'preact';
import { isRefusal, type LeagueClient, type Player } from '../../../src/client/index.js';
import { UUID_PATTERN } from '../../../src/domain/fields.js';
import { boardIn } from '../board/board-choice.js';
import { movesBoard } from '../board/use-board.js';
import { type Address, address, goTo } from '../data/address.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { useRead } from '../data/use-read.js';
import { PlayerMenu } from '../organise/player-menu.js';
import { Meet } from '../play/meet.js';
import { PlayerScores } from '../scores/player-scores.js';
import { Avatar } from '../ui/avatar.js';
import { LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Figures } from '../ui/figures.js';
import { useTitle } from '../ui/page-head.js';
import { Empty, Loaded, Loading } from '../ui/states.js';
import { counted, figure } from '../ui/words.js';
import { PointsChart } from './points-chart.js';
import { RatingCards } from './rating-cards.js';
import { StatementList } from './statement-list.js';
import { useStatement } from './use-statement.js';

interface Profile {
  id: string;
  name: string;
  /** Left out once the player has been removed. */
  standing?: Player;
}

async function readProfile(api: LeagueClient, id: string): Promise<Profile> {
  try {
    const standing = await api.player(id);
    return { id, name: standing.name, standing };
  } catch (error) {
    if (!isRefusal(error, 'player-not-found') || !UUID_PATTERN.test(id)) throw error;
    const name = (await api.events({ playerId: id, limit: 1 })).names[id];
    if (name === undefined) throw error;
    return { id, name };
  }
}

function ProfileHead({ id, name, standing }: Profile): JSX.Element {
  const { offered, may, link, playerId } = useLeague();
  const showsPoints = useShowsPoints();
  useTitle(name);
  return (
    <div class="profile night">
      <div class="profile-name">
        <Avatar id={id} name={name} />
        <div class="grow">
          <h1>
            <bdi>{name}</bdi>
          </h1>
          {standing?.group && (
            <p class="lead">
              <bdi>{standing.group}</bdi>
            </p>
          )}
          {standing?.banned && <p class="lead">Banned</p>}
          {!standing && <p class="lead">No longer in this league</p>}
        </div>
      </div>
      <div class="actions">
        {standing && (
          <LinkButton icon={Trophy} href={link('', { ...boardIn(address.value.query), around: id })}>
            Board
          </LinkButton>
        )}
        <LinkButton icon={ScrollText} href={link('history', { player: id })}>
          Events
        </LinkButton>
        {standing && playerId && playerId !== id && <Meet playerId={playerId} opponent={{ id, name }} />}
        {may.organise && <PlayerMenu player={{ id, name }} removed={!standing} banned={standing?.banned} />}
      </div>
      {standing && showsPoints && (
        <Figures
          figures={{
            Points: figure(standing.points),
            Rank: figure(standing.rank),
            ...((offered.length > 0 || standing.played > 0) && {
              'Win rate': standing.played > 0 ? `${standing.winRate.toFixed(1)}%` : '–',
              Won: figure(standing.won),
              Lost: figure(standing.lost),
              Tied: figure(standing.tied),
            }),
          }}
        />
      )}
    </div>
  );
}

function Statement({ playerId, page }: { playerId: string; page: number }): JSX.Element {
  const { link } = useLeague();
  const turnTo = (to: number): void =>
    goTo(
      link(`players/${playerId}`, { ...boardIn(address.value.query), page: to > 1 ? String(to) : undefined }),
    );
  return (
    <Loaded query={useStatement(playerId)}>
      {({ lines, complete }) => (
        <>
          <Card title="Points over time">
            {lines.length > 1 ? (
              <PointsChart lines={lines} />
            ) : (
              <Empty icon={ChartLine} title="The line begins when points are first won or lost" />
            )}
          </Card>
          <Card
            title="Statement"
            lead={
              complete
                ? 'Where every point came from, newest first.'
                : `${counted(lines.length, 'line')} read so far…`
            }
          >
            {complete ? <StatementList lines={lines} wanted={page} onTurn={turnTo} /> : <Loading />}
          </Card>
        </>
      )}
    </Loaded>
  );
}

export function PlayerScreen({ subject: id = '', query }: Address): JSX.Element {
  const { api, scoreBoards } = useLeague();
  const showsPoints = useShowsPoints();
  return (
    <Loaded query={useRead('profile', () => readProfile(api, id), [id], movesBoard)} rows={6}>
      {(profile) => (
        <>
          <ProfileHead {...profile} />
          {scoreBoards.length > 0 && (
            <PlayerScores
              playerId={id}
              isRanked={profile.standing !== undefined && !profile.standing.banned}
            />
          )}
          <RatingCards playerId={id} isAlone={!showsPoints && scoreBoards.length === 0} />
          {showsPoints && <Statement playerId={id} page={Number.parseInt(query.page ?? '') || 1} />}
        </>
      )}
    </Loaded>
  );
}
