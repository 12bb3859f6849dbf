import {
  ChevronDown,
  Coins,
  Eraser,
  IdCard,
  type LucideIcon,
  Pencil,
  QrCode,
  UserRoundMinus,
} from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PlayerLinkDialog } from '../links/link-dialog.js';
import { Button } from '../ui/button.js';
import { Menu } from '../ui/menu.js';
import {
  CorrectDialog,
  DetailsDialog,
  EraseDialog,
  type PlayerDialogProps,
  RemoveDialog,
  RenameDialog,
} from './player-dialogs.js';

interface Task {
  text: string;
  icon: LucideIcon;
  View: FunctionComponent<PlayerDialogProps>;
}

const ERASE: Task = { text: 'Erase', icon: Eraser, View: EraseDialog };
const TASKS: Task[] = [
  { text: 'Sign-in link', icon: QrCode, View: PlayerLinkDialog },
  { text: 'Rename', icon: Pencil, View: RenameDialog },
  { text: 'Id and group', icon: IdCard, View: DetailsDialog },
  { text: 'Correct points', icon: Coins, View: CorrectDialog },
  { text: 'Remove', icon: UserRoundMinus, View: RemoveDialog },
  ERASE,
];

export function PlayerMenu({
  player,
  removed,
}: Pick<PlayerDialogProps, 'player'> & { removed?: boolean }): JSX.Element {
  const [chosen, setChosen] = useState<Task>();
  return (
    <>
      <Menu
        label={`Edit ${player.name}`}
        trigger={
          <>
            Edit <ChevronDown />
          </>
        }
      >
        {(removed ? [ERASE] : TASKS).map((task) => (
          <Button key={task.text} look="quiet" icon={task.icon} onClick={() => setChosen(task)}>
            {task.text}
          </Button>
        ))}
      </Menu>
      {chosen && <chosen.View player={player} onClose={() => setChosen(undefined)} />}
    </>
  );
}
