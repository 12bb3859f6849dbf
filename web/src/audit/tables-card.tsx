import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { TABLE_NAMES, type TableName } from '../../../src/formats/tables/names.js';
import { useLeague } from '../data/league.js';
import { useFeatures } from '../data/use-features.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { SelectField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { saveFile } from '../ui/save-file.js';

const TITLES: Record<TableName, string> = {
  players: 'Players',
  games: 'Games, a row for each seat',
  moves: 'Moves',
  points: 'Every change of points',
  scores: 'Scores',
  events: 'Events, in words',
};

export function TablesCard(): JSX.Element {
  const { api } = useLeague();
  const { gamesHere, results, points, scores } = useFeatures();
  const isOfUse = {
    players: true,
    games: gamesHere || results,
    moves: gamesHere,
    points,
    scores,
    events: true,
  };
  const [chosen, setChosen] = useState<TableName>();
  const name = chosen ?? (isOfUse.games ? 'games' : scores ? 'scores' : 'players');

  async function save(): Promise<void> {
    const answer = await api.tables.download(name);
    const position = answer.headers.get('ledger-position') ?? 'table';
    saveFile(`${api.slug}-${position}-${name}.csv`, await answer.blob());
  }

  return (
    <Card
      title="Tables to analyse"
      lead="The history as CSV, for a spreadsheet, DuckDB or pandas. A table holds what you may read."
    >
      <Form
        onSubmit={save}
        footer={({ busy }) => (
          <Button submit icon={Download} busy={busy}>
            Download the table
          </Button>
        )}
      >
        <SelectField
          label="Table"
          value={name}
          options={TABLE_NAMES.filter((each) => isOfUse[each]).map((each): [string, string] => [
            each,
            TITLES[each],
          ])}
          onChange={(to) => setChosen(to as TableName)}
        />
      </Form>
    </Card>
  );
}
