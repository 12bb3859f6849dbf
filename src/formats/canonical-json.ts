import canonicalize from 'canonicalize';

/** Printable ASCII that JSON does not escape. */
const PLAIN_TEXT = /^[ !#-[\]-~]*$/;
const FEW_FIELDS = 12;

/** By UTF-16 code units. For a few fields, an insertion sort takes a fraction of the time of `sort`. */
function sortedFields(value: object): string[] {
  const fields = Object.keys(value);
  if (fields.length > FEW_FIELDS) return fields.sort();
  fields.forEach((field, index) => {
    for (; index > 0 && (fields[index - 1] ?? '') > field; index--) fields[index] = fields[index - 1] ?? '';
    fields[index] = field;
  });
  return fields;
}

/**
 * RFC 8785, of JSON data. What events are made of is written here, in a third of the library's time.
 * The subtle parts, which are escapes and fractions, are left to it.
 */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string' && PLAIN_TEXT.test(value)) return `"${value}"`;
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return String(value);
  if (typeof value !== 'object' || value === null) return canonicalize(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  let members = '';
  for (const field of sortedFields(value)) {
    const member = (value as Record<string, unknown>)[field];
    if (member !== undefined) members += `${members && ','}${canonicalJson(field)}:${canonicalJson(member)}`;
  }
  return `{${members}}`;
}
