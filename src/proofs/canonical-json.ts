import canonicalize from 'canonicalize';

/** Printable ASCII that JSON does not escape. */
const PLAIN_TEXT = /^[ !#-[\]-~]*$/;
const MOST_LAYOUTS = 200;

/** How to write the objects that have these fields, in this order. */
interface Layout {
  fields: string[];
  members: { field: string; label: string }[];
}

const layoutsByLastField = new Map<string | undefined, Layout[]>();
let layoutCount = 0;

/** Events have few layouts, so each is sorted and quoted once. */
function layoutOf(value: object): Layout {
  const fields = Object.keys(value);
  const last = fields.at(-1);
  const alike = layoutsByLastField.get(last) ?? [];
  const known = alike.find(
    (layout) =>
      layout.fields.length === fields.length && layout.fields.every((field, at) => field === fields[at]),
  );
  if (known) return known;
  const members = fields.toSorted().map((field) => ({ field, label: `${canonicalJson(field)}:` }));
  const layout = { fields, members };
  // Callers' bodies come through here too, and must not fill the memory.
  if (++layoutCount > MOST_LAYOUTS) {
    layoutsByLastField.clear();
    layoutCount = 0;
  } else layoutsByLastField.set(last, [...alike, layout]);
  return layout;
}

/**
 * RFC 8785, of JSON data. What events are made of is written here, because with the library alone `verify` takes
 * 35% more processor time, and whole games 3% (docs/performance.md). Escapes and fractions are left to it.
 */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string' && PLAIN_TEXT.test(value)) return `"${value}"`;
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return String(value);
  if (typeof value !== 'object' || value === null) return canonicalize(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  let members = '';
  for (const { field, label } of layoutOf(value).members) {
    const member = (value as Record<string, unknown>)[field];
    if (member !== undefined) members += `${members && ','}${label}${canonicalJson(member)}`;
  }
  return `{${members}}`;
}
