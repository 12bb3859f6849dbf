import { type Field, isField } from './columns.js';

/**
 * What a column holds. An `alias` is the name only where there is no better one, `derived` is worked out anew
 * by the league, and a `detail` is known to be no score even if it is a number.
 */
export type Meaning = Field | 'name' | 'given' | 'family' | 'alias' | 'id' | 'group' | 'derived' | 'detail';

const SPELLINGS: Record<Meaning, string> = {
  name: 'name names playername fullname studentname pupilname displayname nom nombre nome naam nombrecompleto lastfirst',
  given: 'firstname first givenname forename studentfirstname vorname prenom voornaam imie fornamn',
  family:
    'lastname last familyname surname studentlastname nachname apellido apellidos nomdefamille sobrenome apelido cognome ' +
    'achternaam nazwisko efternamn',
  alias:
    'player players student students pupil participant nickname username user spieler joueur jugador alumno aluno eleve',
  id:
    'id externalid studentid studentnumber studentno sisuserid sisid idnumber orgdefinedid matrikelnummer idnummer ' +
    'numerodeid numerodidentification numerodeidentificacao codiceidentificativo matricola',
  group:
    'group groups section sectionnumber class grupo grupos seccion groupe groupes gruppe gruppen klasse turma gruppi groepen',
  played: 'played p gp mp pld games gamesplayed playedgames matches matchesplayed',
  won: 'won w win wins gameswon',
  lost: 'lost l loss losses gameslost',
  tied: 'tied t d tie ties draw draws drawn gamestied',
  points: 'points point pts score totalpoints currentpoints punkte puntos',
  derived: 'rank winrate wrate winningrate winpercent',
  detail: 'playerid no nr number position pos place email emailaddress phone age year grade gradelevel',
};

const MEANINGS = new Map(
  Object.entries(SPELLINGS).flatMap(([meaning, words]) =>
    words.split(' ').map((word) => [word, meaning as Meaning] as const),
  ),
);

/** Case, accents, spaces and punctuation do not count, nor does the `players.` that Power Query puts in front. */
export function wordOf(heading: string): string {
  return heading
    .slice(0, 200)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/^(?:players|column1)\.(?=.)/, '')
    .replace('%', 'percent')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export function meaningOf(heading: string): Meaning | undefined {
  if (heading.length > 40) return undefined;
  return heading === '#' ? 'detail' : MEANINGS.get(wordOf(heading));
}

/** The columns that make up the name, in order; none if these are not a header's meanings. */
export function nameColumns(meanings: (Meaning | undefined)[]): number[] {
  const [name, given, family, alias] = (['name', 'given', 'family', 'alias'] as const).map((meaning) =>
    meanings.indexOf(meaning),
  ) as [number, number, number, number];
  // Beside a first name alone, "Name" is the family name, and the other way round.
  const choices = [given >= 0 && family >= 0 ? [name] : [-1], [given, family], [given, name], [name, family]];
  return [...choices, [name], [alias], [given], [family]].find((choice) => !choice.includes(-1)) ?? [];
}

/** The order of the numbers that a line such as `Name Points Played` gives. */
export function legendOf(text: string): Field[] | undefined {
  const meanings = text
    .trim()
    .split(/[\s,;|]+/)
    .map(meaningOf);
  const fields = meanings.filter(isField);
  const sound = meanings.length > 1 && fields.length > 0 && new Set(fields).size === fields.length;
  return sound && (fields.length > 2 || !meanings.includes(undefined)) ? fields : undefined;
}
