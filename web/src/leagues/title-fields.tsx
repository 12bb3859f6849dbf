import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SlugField, TextField } from '../ui/fields.js';
import { slugOf } from '../ui/slug.js';

interface TitleProps {
  example: string;
  slug?: string;
  /** The name and the label of the slug's field. */
  name?: string;
  label?: string;
}

/** The `title` of a new league or board, and a slug that follows it until it is edited. */
export function TitleFields({
  example,
  slug: given,
  name = 'slug',
  label = 'Name in addresses',
}: TitleProps): JSX.Element {
  const [title, setTitle] = useState('');
  const [slug, setSlug] = useState(given);
  return (
    <>
      <TextField
        label="Title"
        name="title"
        placeholder={example}
        optional
        onInput={(event) => setTitle(event.currentTarget.value)}
      />
      <SlugField
        label={label}
        hint="It can never be changed or erased."
        name={name}
        placeholder={slugOf(example)}
        value={slug ?? slugOf(title)}
        onInput={(event) => setSlug(event.currentTarget.value)}
      />
    </>
  );
}
