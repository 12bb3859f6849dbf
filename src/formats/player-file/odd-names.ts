// Texts that stand where a name should, and are none.

/** Each is common where another character set is read as Windows-1252, and is in no name that this set can write. */
const GARBLED = [
  // Another alphabet becomes accented letters alone: Èâàí. Sæþór has three in a row.
  /[À-ÿ]{4}|(?<!\p{L})[À-ÿ]{3}(?!\p{L})|^(?=.*\P{ASCII}{2})\W+$/u,
  // A letter becomes a sign: Micha³, JosÃ©.
  /\p{L}[¡-¨¬¯±³¶¸¹¼-¿÷‚ƒ‡ˆ‰˜]|[¢-¨¬¯±³¶¸¹¼-¾÷‚ƒ†‡ˆ‰˜]\p{L}|(?<![MN\d.])[ªº]\p{Ll}{2}|Ã[©ª«\u00ad®º]/u,
  // A letter becomes one that no language puts there: Dvoøák, Petroviæ, Yýlmaz, MŸller.
  /ø[áí]|áè|v[iy][æè](?!\p{L})|Yý|ýþ|[çü]\p{L}*[ðþ]|\p{Ll}[ŽŸŒ]|Ÿ\p{Ll}/u,
];

/** Only for text that was read as Windows-1252. */
export function isGarbled(name: string): boolean {
  return GARBLED.some((pattern) => pattern.test(name.slice(0, 200)));
}

/** A spreadsheet saves a question mark for each letter that the chosen character set lacks. */
export function hasLostLetters(name: string): boolean {
  return /\?[?\p{L}]/u.test(name) && /^[?\p{L}\p{M} ,.'’-]+$/u.test(name);
}

export function holdsAddress(name: string): boolean {
  return /[^\s@]@[\w-]{1,63}\.[a-z]{2}/i.test(name);
}
