import { isRefusal } from '../../../src/client/index.js';
import { capitalised, inWords } from './words.js';

function labelOf(form: HTMLFormElement, field: string): string {
  const label = form.querySelector<HTMLInputElement>(`[name="${CSS.escape(field)}"]`)?.labels?.[0]
    ?.textContent;
  return label ? `“${label}”` : capitalised(inWords(field));
}

/** The service begins a fault with its own name for the field. An input of that name lends its label instead. */
export function inWordsOfForm(error: unknown, form: HTMLFormElement | null): unknown {
  if (isRefusal(error, 'league-exists')) return new Error(error.message.replaceAll('slug', 'name'));
  if (!form || !isRefusal(error, 'invalid-request')) return error;
  const faults = error.errors
    .filter((fault) => 'field' in fault)
    .map(({ field, message }) =>
      message.startsWith(`${field} `) ? labelOf(form, field) + message.slice(field.length) : message,
    );
  return faults.length > 0 ? new Error(faults.join(' ').replaceAll('timeZone', 'time zone')) : error;
}
