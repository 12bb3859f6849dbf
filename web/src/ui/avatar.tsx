import type { JSX } from 'preact';

const GRAPHEMES = new Intl.Segmenter();

function initialsOf(name: string): string {
  const words = name.split(' ').filter((word) => /^[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(word));
  const chosen = words.length > 1 ? [words[0], words.at(-1)] : [words[0] ?? name];
  return chosen.map((word = '') => GRAPHEMES.segment(word).containing(0)?.segment.toUpperCase()).join('');
}

/** The colour comes from the id, so it outlasts a change of name. */
export function Avatar({ id, name }: { id: string; name: string }): JSX.Element {
  const hue = parseInt(id.slice(-4), 16) % 360;
  return <span class="avatar" style={{ '--hue': hue }} data-initials={initialsOf(name)} aria-hidden="true" />;
}
