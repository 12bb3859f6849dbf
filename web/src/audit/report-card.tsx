import { FileText } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Params } from '../data/address.js';
import { useLeague } from '../data/league.js';
import { Button, LinkButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Form } from '../ui/form.js';
import { PeriodFields } from '../ui/period-fields.js';
import { saveFile } from '../ui/save-file.js';

export function ReportCard(): JSX.Element {
  const { api, scoresOnly, link } = useLeague();
  const [period, setPeriod] = useState<Params>({});
  const save = async (): Promise<void> =>
    saveFile(`${api.slug}-report.html`, await (await api.report(period)).blob());
  return (
    <Card
      title="A report to print"
      lead="The verdict, the notices, every correction, void and award with who and why, and the boards. It holds private notes."
    >
      <Form
        onSubmit={save}
        footer={({ busy }) => (
          <>
            <Button submit icon={FileText} busy={busy}>
              Save the report
            </Button>
            {!scoresOnly && (
              <LinkButton look="quiet" href={link('changes', period)}>
                Compare the boards
              </LinkButton>
            )}
          </>
        )}
      >
        <PeriodFields period={period} onChange={setPeriod} />
      </Form>
    </Card>
  );
}
