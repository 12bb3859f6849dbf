import { FileCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLeague } from '../data/league.js';
import { useAction } from '../data/use-action.js';
import { Button } from '../ui/button.js';
import { ErrorNotice } from '../ui/notice.js';
import { saveJson } from '../ui/save-file.js';

export function SaveProof({ gameId }: { gameId: string }): JSX.Element {
  const { api } = useLeague();
  const action = useAction();
  const save = async (): Promise<void> => saveJson(`game-${gameId}.json`, await api.gameProof(gameId));
  return (
    <div class="actions">
      <Button icon={FileCheck} busy={action.busy} onClick={() => action.run(save)}>
        Save the proof
      </Button>
      <ErrorNotice error={action.error} />
    </div>
  );
}
