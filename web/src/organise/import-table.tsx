import type { JSX } from 'preact';
import type { ColumnRole, FileOptions, FileTable } from '../../../src/client/index.js';

const ROLES: Record<ColumnRole, string> = {
  name: 'Name',
  id: 'External id',
  group: 'Group',
  points: 'Points',
  played: 'Played',
  won: 'Won',
  lost: 'Lost',
  tied: 'Tied',
};

/** Says what every column is, so that changing one choice changes no other. A name may have several. */
function withRole({ columns, nameOrder }: FileTable, number: number, role: string): FileOptions {
  const others = Object.keys(ROLES)
    .filter((other) => other !== 'name')
    .map((other): [string, string] => {
      const kept = columns.indexOf(other as ColumnRole) + 1;
      return [
        `${other}Column`,
        String(other === role ? number : kept === 0 || kept === number ? 'none' : kept),
      ];
    });
  const names = [...nameOrder.filter((other) => other !== number), ...(role === 'name' ? [number] : [])];
  return { ...Object.fromEntries(others), columns: undefined, nameColumn: names.map(String) };
}

interface TableProps {
  table: FileTable;
  options: FileOptions;
  onChange: (changes: FileOptions) => void;
}

/** The file as it was cut into cells, with a choice above each column and a tick on each row. */
export function ImportTable({ table, options, onChange }: TableProps): JSX.Element {
  const skipped = options.skipLines?.split(',') ?? [];
  const isTicked = (line: number): boolean =>
    !skipped.includes(String(line)) && !table.leftOut.includes(line);

  function tick(line: number, ticked: boolean): void {
    const lines = ticked ? skipped.filter((other) => other !== String(line)) : [...skipped, line];
    onChange({ skipLines: lines.join() || undefined });
  }

  return (
    <div class="scroller file-table" tabIndex={0} role="group" aria-label="The file">
      <table>
        <thead>
          <tr>
            <th scope="col">Line</th>
            {table.columns.map((role, index) => (
              <th key={index} scope="col">
                <select
                  aria-label={`Column ${index + 1} ${table.headings[index] ?? ''}`.trim()}
                  value={role ?? ''}
                  onChange={({ currentTarget }) => onChange(withRole(table, index + 1, currentTarget.value))}
                >
                  <option value="">Leave out</option>
                  {Object.entries(ROLES).map(([value, text]) => (
                    <option key={value} value={value}>
                      {text}
                    </option>
                  ))}
                </select>
                <bdi class="clip">{table.headings[index]}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.lines.map((line, row) => (
            <tr key={row} class={isTicked(line) ? undefined : 'muted'}>
              <th scope="row">
                <label class="check">
                  <input
                    type="checkbox"
                    aria-label={`Line ${line}`}
                    checked={isTicked(line)}
                    disabled={table.leftOut.includes(line) && !skipped.includes(String(line))}
                    onChange={({ currentTarget }) => tick(line, currentTarget.checked)}
                  />
                  {line}
                </label>
              </th>
              {table.columns.map((role, index) => (
                <td key={index} class={role ? undefined : 'muted'}>
                  <bdi>{table.rows[row]?.[index]}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
