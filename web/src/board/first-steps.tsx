import { ArrowRight, FileUp, Sparkles, Ticket, Trophy, UserRoundPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { goingOnFromHere } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { GameArt } from '../play/game-art.js';
import { Button } from '../ui/button.js';
import { TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { ErrorNotice } from '../ui/notice.js';
import { PageHead } from '../ui/page-head.js';
import { Empty } from '../ui/states.js';
import { counted } from '../ui/words.js';
import { SAMPLE } from './sample.js';

function FirstPlayer(): JSX.Element {
  const { api, league, offered, link, playAs } = useLeague();

  async function join(entries: Entries): Promise<void> {
    const goOn = goingOnFromHere();
    playAs((await api.addPlayer(entries.text('name'))).id);
    goOn(link('play'));
  }

  return (
    <>
      <div class="hero first night">
        <div class="hero-text">
          <h1>Be first on the board</h1>
          <p class="lead">
            You start with {counted(league.startingPoints, 'point')}. Bid them on{' '}
            {counted(offered.length, 'game')}.
          </p>
          <Form
            inline
            onSubmit={join}
            footer={({ busy }) => (
              <Button submit look="primary" busy={busy}>
                Start playing <ArrowRight />
              </Button>
            )}
          >
            <TextField label="Your name" name="name" />
          </Form>
        </div>
        <div class="welcome-games roomy-only">
          {offered.slice(0, 3).map(({ kind }) => (
            <GameArt key={kind} kind={kind} />
          ))}
        </div>
      </div>
      <h2>Or fill the league</h2>
    </>
  );
}

/** What an empty league shows in place of its board. */
export function FirstSteps({ onDone }: { onDone: () => void }): JSX.Element {
  const { api, offered, title, may, link } = useLeague();
  const sample = useAction();
  const hasBids = offered.length > 0;
  if (!may.organise) {
    return (
      <>
        <PageHead title="Leaderboard" />
        <div class="card">
          <Empty icon={Trophy} title="No players yet">
            <p>They will appear here as soon as an organiser adds them.</p>
          </Empty>
        </div>
      </>
    );
  }
  return (
    <>
      {hasBids ? (
        <FirstPlayer />
      ) : (
        <PageHead title={`Welcome to ${title}`} lead="Add its players. Their results then make the board." />
      )}
      <ErrorNotice error={sample.error} />
      <div class="thirds">
        <a class="card offer" href={link('organise/import')}>
          <FileUp /> <b>Import a file</b>{' '}
          <span class="muted">A players.txt, a spreadsheet or a class list.</span>
        </a>
        <a class="card offer" href={link('organise')}>
          <UserRoundPlus /> <b>Add players</b> <span class="muted">Type their names, one after another.</span>
        </a>
        {hasBids ? (
          <button
            class="card offer"
            onClick={() => sample.run(() => api.importPlayers(new TextEncoder().encode(SAMPLE)).then(onDone))}
          >
            {sample.busy ? <span class="spinner" /> : <Sparkles />} <b>Load a sample</b>{' '}
            <span class="muted">Ten made-up players, to look around with.</span>
          </button>
        ) : (
          <a class="card offer" href={link('organise/joining')}>
            <Ticket /> <b>Make a code</b> <span class="muted">Each joins by typing their own name.</span>
          </a>
        )}
      </div>
    </>
  );
}
