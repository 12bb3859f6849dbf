import { expect, it } from '@jest/globals';
import { whoIsWho } from '../../src/domain/players/who-is-who.js';

/** `Ada#1` has the id 1. A row's `Ada (2)` was numbered by the reader. */
const person = (text) => ({ name: text.split('#')[0], externalId: text.split('#')[1] });
const row = (text) => ({ ...person(text), sharedName: /^(.*) \(\d\)/.exec(text)?.[1] });

// prettier-ignore
it.each([
  ['an id finds a renamed player', ['Ada#1'], ['Ace#1'], ['Ace']],
  ['two ids are two people', ['Ada#2'], ['Ada#1'], [undefined]],
  ['names that were swapped do not count', ['Ada#1', 'Bo#2'], ['Bo#1', 'Ada#2'], ['Bo', 'Ada']],
  ['a name finds a player who has no id', ['ADA#1'], ['Ada'], ['Ada']],
  ['a name finds a player where the row has no id', ['Ada'], ['Ada#1'], ['Ada']],
  ['an id outranks an earlier name', ['Ada', 'Adele#1'], ['Ada#1'], [undefined, 'Ada']],
  ['zeros that a spreadsheet dropped need the name too', ['Ada#7', 'Cy#8'], ['Ada#007', 'Bo#008'], ['Ada', undefined]],
  ['a namesake goes by the name in the file', ['Ada#1', 'Ada (2)#2'], ['Ace#1', 'Ada'], ['Ace', 'Ada']],
  ['a family name may come first in the file', ['Holt, Mia#1'], ['Mia Holt'], ['Mia Holt']],
  ['or in the league', ['Mia Jo Holt'], ['Holt, Mia Jo#1'], ['Holt, Mia Jo']],
  ['the name as it stands outranks a turned one', ['Holt, Mia', 'Mia Holt'], ['Mia Holt'], [undefined, 'Mia Holt']],
  ['two rows for one turned name are unsure', ['Holt, Mia#1', 'Holt, Mia (2)#2'], ['Mia Holt'], ['Mia Holt?', undefined]],
  ['two rows for one name are unsure', ['Ada#1', 'Ada (2)#2'], ['Ada'], ['Ada?', undefined]],
  ['so are two for two', ['Ada#1', 'Ada (2)#2'], ['Ada', 'Ada (2)'], ['Ada?', 'Ada (2)?']],
])('%s', (_, listed, players, wanted) => {
  const rows = listed.map(row);
  const matches = whoIsWho(rows, players.map(person));
  const found = rows.map((each) => matches.get(each));
  expect(found.map((match) => match && match.player.name + (match.isSure ? '' : '?'))).toEqual(wanted);
});
