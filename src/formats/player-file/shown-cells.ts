// The reader of workbooks gives a number without its format, and nothing for an error or a formula with no value.
// So such cells are first rewritten as the text that they show.
import escapeHtml from 'escape-html';
import { format } from 'numfmt';
import { NO_VALUE } from './table.js';

/** A format that pads a student number, such as `000000` or `"S"00\-000`. */
const PADS = /^(?=.*00)(?=.{2,40}$)(?:[0 -]|"[^"]*"|\\.)+$/;
const CELL = /<c ([^<>]*)(?<!\/)>(<f\b[^<>]*(?:\/>|>[^<]*<\/f>))?(<v ?\/>|<v>([^<]*)<\/v>)?<\/c>/g;

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\b${name}="([^"]*)"`).exec(tag)?.[1];
}

/** By the index of each style, its format if that pads. */
export function paddingsOf(styles: Uint8Array = new Uint8Array()): (string | undefined)[] {
  const xml = new TextDecoder().decode(styles);
  const codes = new Map(
    xml
      .match(/<numFmt [^<>]*>/g)
      ?.map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')?.replaceAll('&quot;', '"')]),
  );
  return (xml.slice(xml.indexOf('<cellXfs')).match(/<xf\b[^<>]*>/g) ?? [])
    .map((tag) => codes.get(attribute(tag, 'numFmtId')))
    .map((code) => (PADS.test(code ?? '') ? code : undefined));
}

export function withShownCells(part: Uint8Array, paddings: (string | undefined)[]): Uint8Array {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
  const mayDiffer = paddings.some(Boolean) || ['<f>', '<f ', 't="e"'].some((sign) => xml.includes(sign));
  if (!mayDiffer || !xml.includes('<sheetData>')) return part;
  const shownBy = (tag: string, formula?: string, element?: string, value = ''): string | undefined => {
    const type = attribute(tag, 't') ?? 'n';
    if (formula && value === '' && !(element && type === 'str')) return NO_VALUE;
    if (type === 'e') return value;
    const padding = type === 'n' && value !== '' && paddings[Number(attribute(tag, 's') ?? 0)];
    const isWhole = Number.isInteger(Number(value)) && Number(value) < 1e15;
    return padding && isWhole ? escapeHtml(format(padding, Number(value))) : undefined;
  };
  // Some rows at a time, since a whole sheet twice over would not fit the heap.
  const pieces: Buffer[] = [];
  for (let start = 0, end; start < xml.length; start = end) {
    end = xml.indexOf('</row>', start + 65_536) + 1 || xml.length;
    const rows = xml
      .toString('utf8', start, end)
      .replace(CELL, (cell, ...found: [string, string?, string?, string?]) => {
        const shown = shownBy(found[0], found[1], found[2], found[3]);
        return shown === undefined
          ? cell
          : `<c r="${attribute(found[0], 'r') ?? ''}" t="str"><v>${shown}</v></c>`;
      });
    pieces.push(Buffer.from(rows));
  }
  return Buffer.concat(pieces);
}
