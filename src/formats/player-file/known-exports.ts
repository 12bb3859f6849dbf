// What school systems export. Headings are written as `wordOf` gives them.
import type { Meaning } from './headings.js';

export interface KnownExport {
  name: string;
  /** It has a heading that fits each. */
  signs: RegExp[];
  /** Where the headings are not enough: a row near the top begins so. */
  rowSign?: RegExp;
  /** Where a heading means something else here than elsewhere. */
  meanings?: Record<string, Meaning>;
  /** Rows that are not people, by their cell under a heading, or else the one under `Student` or their first. */
  notPeople?: { under?: string; is: RegExp }[];
  /** The people end at a row that begins so. */
  endsAt?: RegExp;
  /** What it puts before names and ids. */
  prefix?: string;
  sheet?: string;
}

const CLASSROOM_ROWS =
  /^(date|points|class average|fecha|puntos|media de la clase|datum|punkte|kursdurchschnitt|moyenne du cours|data|pontos|punti|punten)$/i;

export const KNOWN_EXPORTS: KnownExport[] = [
  {
    name: 'Canvas',
    signs: [/^(student|estudiante|etudiant|studierender?|aluno)$/, /sis/],
    meanings: {
      id: 'detail',
      estudiante: 'alias',
      etudiant: 'alias',
      studierende: 'alias',
      studierender: 'alias',
    },
    notPeople: [
      {
        is: /^(|points possible|puntos posibles|points possibles|mögliche punkte|pontos possíveis|punti possibili|mogelijke punten)$/i,
      },
      {
        is: /^(student, test|test student|prueba, estudiante de|estudiante de prueba|test, étudiant|teststudent|teste, aluno de)$/i,
      },
    ],
  },
  {
    name: 'OneRoster',
    signs: [/^sourcedid$/, /^givenname$/],
    meanings: { identifier: 'id' },
    notPeople: [
      { under: 'role', is: /^(?!student$)./i },
      { under: 'status', is: /^tobedeleted$/i },
      { under: 'enableduser', is: /^false$/i },
    ],
  },
  {
    name: 'GitHub Classroom',
    signs: [/^identifier$/, /^githubusername$/],
    meanings: { identifier: 'name', name: 'alias' },
  },
  {
    name: 'Brightspace',
    signs: [/^endoflineindicator$/],
    prefix: '#',
    notPeople: [{ under: 'lastname', is: /^zzstudent$/i }],
  },
  {
    name: 'Blackboard',
    signs: [
      /^(lastaccess|ultimoacceso|dernieracces|letzterzugriff)$/,
      /^(availability|disponibilidad|disponibilite|verfugbarkeit)$/,
    ],
    notPeople: [{ is: /_previewuser$/i }],
  },
  {
    name: 'Teams',
    signs: [/^(firstjoin|primeraentrada|premiereparticipation|ersterbeitritt)$/],
    endsAt: /^\d\. /,
  },
  {
    name: 'Kahoot',
    signs: [/^totalscorepoints$/, /^correctanswers$/],
    meanings: { totalscorepoints: 'points' },
    sheet: 'Final Scores',
  },
  {
    name: 'Google Classroom',
    signs: [/mail|correo/],
    rowSign: CLASSROOM_ROWS,
    notPeople: [{ is: CLASSROOM_ROWS }],
  },
  {
    name: 'Moodle',
    signs: [
      /^(emailaddress|direcciondecorreo|adressedecourriel|emailadresse|enderecodeemail|indirizzoemail|emailadres)$/,
      /^(groups|grupos|groupes|gruppen|gruppi|groepen|institution|institucion|instituicao|istituzione|instituut)$/,
    ],
  },
];
