import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { wordsOf } from '../../../src/rules/names.js';
import { SlugField, TextField } from '../ui/fields.js';

export function slugOf(title: string): string {
  return wordsOf(title)
    .join('-')
    .replace(/[^a-z0-9-]/g, '')
    .replace(/-+/g, '-')
    .slice(0, 64)
    .replace(/^-|-$/g, '');
}

/** A new league's `title`, and a `slug` that follows it until it is edited. */
export function TitleFields({ example, slug: given }: { example: string; slug?: string }): JSX.Element {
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
        label="Name in addresses"
        hint="It can never be changed or erased."
        name="slug"
        placeholder={slugOf(example)}
        value={slug ?? slugOf(title)}
        onInput={(event) => setSlug(event.currentTarget.value)}
      />
    </>
  );
}
