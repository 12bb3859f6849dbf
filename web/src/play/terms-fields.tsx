// A game's options, asked for by the kinds of their defaults.
import type { JSX } from 'preact';
import type { JsonObject, Kind } from '../../../src/client/index.js';
import { isSameJson } from '../../../src/domain/fields.js';
import { parseObject } from '../game/plain-reading.js';
import { CheckField, NumberField, TextField } from '../ui/fields.js';
import type { Entries } from '../ui/form.js';
import { capitalised, inWords } from '../ui/words.js';

const isPlain = (value: unknown): boolean => ['number', 'boolean', 'string'].includes(typeof value);

function hasFields(terms: JsonObject): boolean {
  const values = Object.values(terms);
  return values.length > 0 && values.every(isPlain);
}

export function TermsFields({ offered: { kind, terms } }: { offered: Kind }): JSX.Element | null {
  if (!terms) return null;
  if (!hasFields(terms)) {
    const json = JSON.stringify(terms);
    return <TextField key={kind} label="Options" hint="A JSON object." name="terms" defaultValue={json} />;
  }
  return (
    <>
      {Object.entries(terms).map(([term, usual]) => {
        const [key, field] = [
          `${kind} ${term}`,
          { label: capitalised(inWords(term)), name: `terms.${term}` },
        ];
        if (typeof usual === 'boolean') return <CheckField key={key} {...field} defaultChecked={usual} />;
        if (typeof usual === 'number')
          return <NumberField key={key} {...field} step="any" defaultValue={usual} />;
        return <TextField key={key} {...field} optional defaultValue={usual as string} />;
      })}
    </>
  );
}

/** Only the terms that were changed, since a default may rest on the bid or the seats. */
export function termsIn(entries: Entries, { terms }: Kind): JsonObject | undefined {
  if (!terms) return undefined;
  const valueOf = (name: string, usual: unknown): unknown => {
    if (typeof usual === 'boolean') return entries.ticked(name);
    return typeof usual === 'number' ? entries.number(name) : entries.text(name);
  };
  const given = hasFields(terms)
    ? Object.entries(terms).map(([term, usual]) => [term, valueOf(`terms.${term}`, usual)] as const)
    : Object.entries(parseObject(entries.text('terms'), 'the options'));
  const changes = given.filter(([term, value]) => !isSameJson(value, terms[term]));
  return changes.length > 0 ? Object.fromEntries<JsonObject[string]>(changes) : undefined;
}
