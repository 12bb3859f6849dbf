import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type GradebookReport, isRefusal, type MarksChoice } from '../../../src/client/index.js';
import { LEFT_OUT } from '../../../src/formats/gradebook-report.js';
import { useLeague } from '../data/league.js';
import { withoutOptions } from '../organise/import-refusal.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { DropZone } from '../ui/drop-zone.js';
import { TextField } from '../ui/fields.js';
import { type Entries, Form } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import { counted } from '../ui/words.js';

function Outcome({ report }: { report: GradebookReport }): JSX.Element {
  const { filled, column, added } = report;
  return (
    <div class="stack" role="status">
      <Notice tone={filled > 0 ? 'good' : 'warning'}>
        Saved with {counted(filled, 'mark')} in column {column}
        {added && ', which is new'}.
      </Notice>
      {LEFT_OUT.filter(([list]) => report[list].count > 0).map(([list, heading]) => {
        const { count, first } = report[list];
        return (
          <Notice key={list} tone="warning">
            {heading}:
            <ul>
              {first.map(({ name, line }, index) => (
                <li key={index}>
                  {line !== undefined && `Line ${line}: `}
                  <bdi>{name}</bdi>
                </li>
              ))}
              {count > first.length && <li>…and {(count - first.length).toLocaleString('en')} more.</li>}
            </ul>
          </Notice>
        );
      })}
    </div>
  );
}

export function GradebookDialog({
  marks,
  onClose,
}: {
  marks: MarksChoice;
  onClose: () => void;
}): JSX.Element {
  const { api } = useLeague();
  const [file, setFile] = useState<File>();
  const [report, setReport] = useState<GradebookReport>();

  async function fill(entries: Entries): Promise<void> {
    if (!file) throw new Error('Choose the file first.');
    const bytes = new Uint8Array(await file.arrayBuffer());
    const filled = await api.gradebooks
      .fill(bytes, { ...marks, column: entries.text('column') })
      .catch((error: unknown) => {
        throw isRefusal(error, 'invalid-file') ? new Error(withoutOptions(error.message)) : error;
      });
    saveFile(file.name.replace(/(?=\.\w+$|$)/, '-marks'), filled.file);
    setReport(filled);
  }

  return (
    <Dialog title="Fill in your school’s file" onClose={onClose}>
      {report ? (
        <div class="stack">
          <Outcome report={report} />
          <Button look="primary" onClick={onClose}>
            Done
          </Button>
        </div>
      ) : (
        <Form
          onSubmit={fill}
          footer={({ busy }) => (
            <Button submit look="primary" busy={busy}>
              Fill in and save
            </Button>
          )}
        >
          <DropZone fileName={file?.name} hint="An export of Canvas, Moodle or the like" onFile={setFile} />
          <TextField
            label="Column"
            name="column"
            hint="The heading of the column for the marks. One that the file lacks is added."
          />
        </Form>
      )}
    </Dialog>
  );
}
