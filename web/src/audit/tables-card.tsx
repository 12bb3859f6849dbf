import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { TABLE_NAMES, type TableName } from '../../../src/formats/tables/names.js';
import { useLeague } from '../data/league.js';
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
  const [name, setName] = useState<TableName>('games');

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
          options={TABLE_NAMES.map((each): [string, string] => [each, TITLES[each]])}
          onChange={(chosen) => setName(chosen as TableName)}
        />
      </Form>
    </Card>
  );
}
