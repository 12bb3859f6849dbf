import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Note } from '../../../src/client/index.js';
import { useLeague } from '../data/league.js';
import { CheckField, TextField } from './fields.js';
import type { Entries } from './form.js';

/** Who reads a text that is not private. */
export function useEveryReader(): string {
  return useLeague().league.public
    ? 'anybody at all, since this league is public'
    : 'everybody in the league';
}

/** `about` names the players whom the note concerns. Read it with `noteIn`. */
export function NoteField({
  label = 'Reason',
  about,
  optional,
}: {
  label?: string;
  about: string;
  optional?: boolean;
}): JSX.Element {
  const [isPrivate, setPrivate] = useState(true);
  const everybody = useEveryReader();
  return (
    <>
      <TextField
        label={label}
        hint={`It will be read by ${isPrivate ? `${about}, organisers and auditors` : everybody}.`}
        name="note"
        optional={optional}
      />
      <CheckField
        label="Keep it private"
        hint="This cannot be changed later."
        name="private"
        checked={isPrivate}
        onChange={setPrivate}
      />
    </>
  );
}

/** A note is private unless the service is told otherwise. */
export function noteIn(entries: Entries): Note {
  return { note: entries.text('note'), private: entries.ticked('private') ? undefined : false };
}
