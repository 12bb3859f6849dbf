import { Repeat2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Player } from '../../../src/client/index.js';
import { Points } from '../board/points.js';
import { useLeague } from '../data/league.js';
import { usePlayingAs } from '../data/use-playing-as.js';
import { Reports } from '../results/reports.js';
import { TournamentInvitations } from '../tournaments/tournaments-screen.js';
import { Avatar } from '../ui/avatar.js';
import { Button } from '../ui/button.js';
import { PageHead } from '../ui/page-head.js';
import { PlayerPicker } from '../ui/player-picker.js';
import { Loaded } from '../ui/states.js';
import { figure } from '../ui/words.js';
import { EndedEarly } from './ended-early.js';
import { JoinableGames } from './joinable-games.js';
import { Meet } from './meet.js';
import { NewGame } from './new-game.js';
import { OpenGames } from './open-games.js';
import { TopUpOffer } from './top-up.js';
import { useMeans } from './use-means.js';

const FIRST_BID = 10;

function ChoosePlayer(): JSX.Element {
  const { playAs } = useLeague();
  return (
    <div class="narrow stack">
      <PageHead title="Who is playing?" lead="An organiser can play as any player, or add a new one." />
      <div class="card">
        <PlayerPicker mayAdd onPick={({ id }) => playAs(id)} />
      </div>
    </div>
  );
}

function Lobby({ player }: { player: Player }): JSX.Element {
  const { may, link, playAs } = useLeague();
  const { most = 0 } = useMeans();
  const [bid = String(Math.min(FIRST_BID, most)), setBid] = useState<string>();
  const held = player.points - (player.available ?? player.points);
  return (
    <>
      <PageHead title="Play">
        <Meet playerId={player.id} bid={Number(bid)} />
        <a class="purse" href={link(`players/${player.id}`)}>
          <Avatar {...player} />
          <span class="grow">
            <bdi class="name clip">{player.name}</bdi>
            <small class="clip">
              Rank {figure(player.rank)}
              {held > 0 && ` · ${figure(held)} held in bids`}
            </small>
          </span>
          <Points points={player.points} />
          <span class="unseen">points</span>
        </a>
        {may.organise && (
          <Button icon={Repeat2} label="Play as someone else" onClick={() => playAs(undefined)} />
        )}
      </PageHead>
      <TopUpOffer player={player} />
      <Reports playerId={player.id} />
      <OpenGames playerId={player.id} />
      <EndedEarly playerId={player.id} />
      <JoinableGames playerId={player.id} />
      <TournamentInvitations playerId={player.id} />
      <NewGame player={player} bid={bid} onBid={setBid} />
    </>
  );
}

export function PlayScreen(): JSX.Element {
  const { playerId } = useLeague();
  const playing = usePlayingAs();
  if (playerId === undefined) return <ChoosePlayer />;
  return (
    <Loaded query={playing.stale ? { ...playing, data: undefined } : playing}>
      {(player) => (player ? <Lobby key={player.id} player={player} /> : <ChoosePlayer />)}
    </Loaded>
  );
}
