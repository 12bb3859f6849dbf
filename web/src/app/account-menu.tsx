import { ChevronDown, KeyRound, LogOut, Pencil, SunMoon, UserRound } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { goTo, SIGN_IN } from '../data/address.js';
import { useLeague, useShowsPoints } from '../data/league.js';
import { signOut } from '../data/session.js';
import { usePlayingAs } from '../data/use-playing-as.js';
import { useUnsavedWarning } from '../links/made-links.js';
import { RenameDialog } from '../organise/player-dialogs.js';
import { Avatar } from '../ui/avatar.js';
import { Button, LinkButton } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { Menu } from '../ui/menu.js';
import { capitalised } from '../ui/words.js';
import { switchTheme } from './theme.js';

const LOCKED_OUT =
  'To come back you will need your sign-in link, or an organiser to let you back in. A code and your name will not do. If this device is your own, you can stay signed in.';

function leave(): void {
  signOut();
  goTo(SIGN_IN);
}

export function AccountMenu(): JSX.Element {
  const { me, league, scoresOnly, link } = useLeague();
  const player = usePlayingAs().data;
  const unsaved = useUnsavedWarning();
  const showsPoints = useShowsPoints();
  const [asking, setAsking] = useState(false);
  const [renaming, setRenaming] = useState(false);
  if (!me) {
    return (
      <div class="account actions">
        <Button look="quiet" icon={SunMoon} label="Light or dark" onClick={switchTheme} />
        <LinkButton href={SIGN_IN}>Sign in</LinkButton>
      </div>
    );
  }
  const warning = me.role === 'player' ? LOCKED_OUT : unsaved;
  const who = me.role === 'player' && player ? player.name : capitalised(me.role);
  return (
    <div class="account">
      <Menu
        look="quiet"
        label={`Signed in as ${who}`}
        trigger={
          <>
            {player ? <Avatar {...player} /> : <KeyRound />}
            <bdi class="clip">{who}</bdi>
            <ChevronDown />
          </>
        }
      >
        {player && (
          <LinkButton look="quiet" icon={UserRound} href={link(`players/${player.id}`)}>
            {showsPoints ? 'My points' : scoresOnly ? 'My scores' : 'My ratings'}
          </LinkButton>
        )}
        {player && league.selfRename && (
          <Button look="quiet" icon={Pencil} onClick={() => setRenaming(true)}>
            Change my name
          </Button>
        )}
        <Button look="quiet" icon={SunMoon} onClick={switchTheme}>
          Light or dark
        </Button>
        <Button look="quiet" icon={LogOut} onClick={warning ? () => setAsking(true) : leave}>
          Sign out
        </Button>
      </Menu>
      {renaming && player && <RenameDialog player={player} onClose={() => setRenaming(false)} />}
      {asking && (
        <FormDialog
          title="Sign out?"
          confirm="Sign out"
          danger
          onSubmit={leave}
          onClose={() => setAsking(false)}
        >
          <p>{warning}</p>
        </FormDialog>
      )}
    </div>
  );
}
