import type { ComponentChildren, JSX } from 'preact';
import { isObject } from '../../../src/domain/fields.js';
import { capitalised, inWords } from '../ui/words.js';
import type { Drops } from './columns.js';
import { type Cell, cellText, type Grid, isBlank, isCell, isGrid, isRow, widthOf } from './plain-reading.js';

const lengthOf = (cell: Cell): number => Array.from(cellText(cell)).length;
/** What fits on a square: a mark, a small number, a card or an emoji. */
const isMark = (cell: Cell): boolean => lengthOf(cell) <= 3;

/** Strings such as "X.O" are the lines of a small drawing. */
function isTiles(row: Cell[]): boolean {
  return row.every(isMark) && !row.every((cell) => typeof cell === 'string' && lengthOf(cell) === 3);
}

interface ViewProps {
  view: unknown;
  /** One control for each column of the view's only grid. */
  underColumns?: ComponentChildren[];
  /** The square of that grid that was filled last. */
  last?: Drops['last'];
}

function GridView({ grid, underColumns, last }: { grid: Grid } & Omit<ViewProps, 'view'>): JSX.Element {
  const isBoard = grid.every((row) => row.every(isMark));
  return (
    <div class="plain-grid" role="group" aria-label="Grid" tabIndex={0}>
      <table class={isBoard ? 'squares' : undefined} style={{ '--columns': widthOf(grid) }}>
        <tbody>
          {grid.map((row, at) => (
            <tr key={at}>
              {row.map((cell, place) => (
                <td
                  key={place}
                  aria-current={at === last?.row && place === last.column ? true : undefined}
                  class={isBlank(cell) ? 'blank' : lengthOf(cell) > 1 ? 'long' : undefined}
                >
                  <bdi>{cellText(cell)}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        {underColumns && (
          <tfoot>
            <tr>
              {underColumns.map((control, place) => (
                <td key={place}>{control}</td>
              ))}
            </tr>
          </tfoot>
        )}
      </table>
    </div>
  );
}

/** Several lines may be a drawing, so they keep their spaces and line up. */
function TextView({ text }: { text: string }): JSX.Element {
  if (!text.includes('\n')) return <p dir="auto">{text || '–'}</p>;
  return (
    <pre role="group" aria-label="Text" tabIndex={0}>
      {text}
    </pre>
  );
}

/** Any JSON, as text, rows of tiles and grids under the names of its fields. */
export function PlainView({ view, ...ofGrid }: ViewProps): JSX.Element {
  if (isCell(view)) return <TextView text={cellText(view)} />;
  if (isGrid(view)) return <GridView grid={view} {...ofGrid} />;
  if (isRow(view) && !isTiles(view)) {
    return <TextView text={view.map(cellText).join('\n')} />;
  }
  if (isObject(view)) {
    return (
      <dl>
        {Object.entries(view).map(([field, part]) => (
          <div key={field}>
            <dt>{capitalised(inWords(field))}</dt>
            <dd>
              <PlainView view={part} {...ofGrid} />
            </dd>
          </div>
        ))}
      </dl>
    );
  }
  return (
    <ol class={isRow(view) ? 'marks' : undefined}>
      {(view as unknown[]).map((part, place) => (
        <li key={place}>
          <PlainView view={part} {...ofGrid} />
        </li>
      ))}
    </ol>
  );
}
