import {
  Ban,
  ChevronDown,
  Coins,
  Eraser,
  IdCard,
  type LucideIcon,
  Pencil,
  QrCode,
  UserRoundCheck,
  UserRoundMinus,
} from 'lucide-preact';
import type { FunctionComponent, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLeague } from '../data/league.js';
import { PlayerLinkDialog } from '../links/link-dialog.js';
import { Button } from '../ui/button.js';
import { Menu } from '../ui/menu.js';
import {
  BanDialog,
  CorrectDialog,
  DetailsDialog,
  EraseDialog,
  LiftBanDialog,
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
const CORRECT: Task = { text: 'Correct points', icon: Coins, View: CorrectDialog };
const BAN: Task = { text: 'Ban', icon: Ban, View: BanDialog };
const LIFT_BAN: Task = { text: 'Lift the ban', icon: UserRoundCheck, View: LiftBanDialog };
const TASKS: Task[] = [
  { text: 'Sign-in link', icon: QrCode, View: PlayerLinkDialog },
  { text: 'Rename', icon: Pencil, View: RenameDialog },
  { text: 'Id and group', icon: IdCard, View: DetailsDialog },
  CORRECT,
  BAN,
  LIFT_BAN,
  { text: 'Remove', icon: UserRoundMinus, View: RemoveDialog },
  ERASE,
];

export function PlayerMenu({
  player,
  removed,
  banned,
}: Pick<PlayerDialogProps, 'player'> & { removed?: boolean; banned?: boolean }): JSX.Element {
  const [chosen, setChosen] = useState<Task>();
  const { scoreBoards, scoresOnly } = useLeague();
  const leftOut = [scoresOnly && CORRECT, banned ? BAN : LIFT_BAN, scoreBoards.length === 0 && BAN];
  const tasks = removed ? [ERASE] : TASKS.filter((task) => !leftOut.includes(task));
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
        {tasks.map((task) => (
          <Button key={task.text} look="quiet" icon={task.icon} onClick={() => setChosen(task)}>
            {task.text}
          </Button>
        ))}
      </Menu>
      {chosen && <chosen.View player={player} onClose={() => setChosen(undefined)} />}
    </>
  );
}
