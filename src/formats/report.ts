import { GAMES_WITHOUT_WORDS } from '../domain/games/built-in/index.js';
import { actorText, type By } from '../domain/keys/actors.js';
import type { BoardRow } from '../domain/players/standing.js';
import { verdictSentence } from '../domain/sentences.js';
import { pairingText } from '../domain/tournaments/records.js';
import { counted, titleOf } from '../domain/wording.js';
import { VerifierKey } from '../proofs/checkpoint.js';
import type { AuditProblem } from '../proofs/findings.js';
import { NODE } from '../proofs/node/node-primitives.js';
import type { AuditReport, Notice } from '../proofs/reports.js';
import { markup, type Markup, plainPage } from './html.js';
import type { Period, Point } from './shapes.js';
import type { Sheet } from './sheet.js';

export interface ReportStanding extends BoardRow {
  /** Since the period began, or since the player joined. */
  change: number;
  formerRank?: number;
  formerName?: string;
}

/** A correction, a void or an award. */
export interface ReportEntry {
  position: number;
  at: string;
  by: By;
  note?: string;
  changes: { name: string; delta?: number }[];
  /** Of an entry that is no correction and no game's void. */
  what?: string;
  voided?: { kind: string; untaken: number; pairing?: string };
}

/** A step of a tournament that somebody took, and not the service. */
export interface ReportStep {
  position: number;
  at: string;
  by: By;
  sentence: string;
}

/** A rating board, a score board or a tournament's standings. */
export interface ReportBoard extends Omit<Sheet, 'about'> {
  title: string;
}

export interface ReportFacts {
  league: string;
  title?: string;
  period: Period;
  /** Of the whole history, but with the period's notices. */
  audit: AuditReport;
  standings: ReportStanding[];
  boards: ReportBoard[];
  entries: ReportEntry[];
  entryCount: number;
  awards: ReportEntry[];
  awardCount: number;
  steps: ReportStep[];
  stepCount: number;
}

// With the longest names and notes, these keep a report under 5 MB.
const MOST_STANDINGS = 1_000;
const MOST_BYTES_OF_ENTRIES = 1_700_000;
const MOST_BYTES_OF_AWARDS = 400_000;
const MOST_BYTES_OF_BOARDS = 400_000;
const MOST_ROWS_OF_A_BOARD = 200;
const MOST_BYTES_OF_STEPS = 500_000;
const MOVERS = 5;

const STYLE = `
@page { margin: 16mm; @bottom-right { content: counter(page) " of " counter(pages); font: 9pt sans-serif } }
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font: 10.5pt/1.4 system-ui, sans-serif; color: #12281f; background: #fff }
@media print { body { max-width: none; margin: 0; padding: 0 } }
h1 { margin: 0; font-size: 20pt; overflow-wrap: anywhere } h2 { margin: 1.4em 0 .4em; font-size: 13pt; break-after: avoid }
p, ul, ol { margin: .4em 0 } li, td, pre { overflow-wrap: anywhere } tr, li, pre, .movers, .check { break-inside: avoid }
.verdict { margin: 1em 0; padding: .7em 1em; border: 2px solid; border-radius: .5em; font-size: 12pt; font-weight: 600 }
table { width: 100%; border-collapse: collapse } th, td { padding: .15em .5em; border-bottom: 1px solid #ccc; text-align: left; vertical-align: top }
th { font-size: 9pt; border-color: #12281f } .n, .when { white-space: nowrap } .n { text-align: right; font-variant-numeric: tabular-nums }
.entries td { min-width: 8em } .movers { display: grid; grid-template-columns: 1fr 1fr; gap: 2em } small, .muted { color: #56655d }
pre { margin: .4em 0; padding: .6em; border: 1px solid #ccc; font-size: 8.5pt; white-space: pre-wrap }`;

const signed = (delta: number): string =>
  `${delta < 0 ? '−' : delta > 0 ? '+' : ''}${Math.abs(delta).toLocaleString('en')}`;
const dated = (at: string): string => `${at.slice(0, 10)} ${at.slice(11, 16)}`;

function pointText({ position, at }: Point): string {
  return at === null ? 'the beginning' : `${dated(at)} UTC (event ${position})`;
}

function leftOut(count: number, things: string, where: string): Markup | false {
  return count > 0 && markup`<p class="muted">Left out: ${count} more ${things}. ${where}</p>`;
}

function standings({ standings: rows }: ReportFacts): Markup {
  const headings = ['Points', 'Change', 'Played', 'Won', 'Lost', 'Tied'];
  const line = ({
    rank,
    name,
    formerName,
    points,
    change,
    played,
    won,
    lost,
    tied,
  }: ReportStanding): Markup =>
    markup`<tr><td class="n">${rank}<td><bdi>${name}</bdi>${formerName && markup` <small>formerly <bdi>${formerName}</bdi></small>`}${[points, signed(change), played, won, lost, tied].map((cell) => markup`<td class="n">${cell}`)}\n`;
  return markup`<h2>Standings</h2>
<table><thead><tr><th class="n">Rank<th>Player${headings.map((heading) => markup`<th class="n">${heading}`)}</thead>
${rows.slice(0, MOST_STANDINGS).map(line)}</table>
${leftOut(rows.length - MOST_STANDINGS, 'players', 'playledger export gives the whole board.')}`;
}

function points(facts: ReportFacts): Markup | false {
  const areUnused =
    facts.boards.length > 0 && facts.standings.every((row) => row.points === 0 && row.change === 0);
  return !areUnused && markup`${movers(facts)}${standings(facts)}`;
}

/** Its first figure is the rank. */
function board({ title, columns, wordings = {}, rows }: ReportBoard): Markup {
  const fields = Object.keys(columns);
  const cells = (tag: Markup, name: string, [rank, ...rest]: (string | number)[]): Markup =>
    markup`<tr><${tag} class="n">${rank}<${tag}><bdi>${name}</bdi>${rest.map((cell) => markup`<${tag} class="n">${cell}`)}\n`;
  const lines = rows.slice(0, MOST_ROWS_OF_A_BOARD).map(({ name, figures }) =>
    cells(
      markup`td`,
      name,
      figures.map((figure, index) => wordings[fields[index] ?? '']?.(figure) ?? figure),
    ),
  );
  return markup`<h2>${title}</h2>
<table><thead>${cells(markup`th`, 'Player', Object.values(columns))}</thead>${lines}</table>
${leftOut(rows.length - lines.length, 'players', 'An export gives them all.')}`;
}

function boards({ boards: all }: ReportFacts): Markup {
  const shown = firstWithin(MOST_BYTES_OF_BOARDS, all.map(board));
  return markup`${shown}${leftOut(all.length - shown.length, 'boards', 'Each has its own export.')}`;
}

function movers({ standings: rows }: ReportFacts): Markup {
  const line = ({ name, change, rank, formerRank = rank }: ReportStanding): Markup =>
    markup`<li><bdi>${name}</bdi>: ${signed(change)}${formerRank !== rank && markup`, from rank ${formerRank} to ${rank}`}`;
  const side = (title: string, sign: number): Markup => {
    const most = rows.filter(({ change }) => sign * change > 0).sort((a, b) => sign * (b.change - a.change));
    return markup`<div><h2>${title}</h2>${most.length > 0 ? markup`<ol>${most.slice(0, MOVERS).map(line)}</ol>` : markup`<p>Nobody.</p>`}</div>`;
  };
  return markup`<div class="movers">${side('Who rose most', 1)}${side('Who fell most', -1)}</div>`;
}

function whatOf({ voided, what = 'Correction' }: ReportEntry): string {
  if (!voided) return what;
  const where = voided.pairing === undefined ? '' : ` in ${pairingText(voided.pairing)}`;
  return `Void of ${titleOf(voided.kind, GAMES_WITHOUT_WORDS.titles)}${where}`;
}

function entryLine(entry: ReportEntry): Markup {
  const { position, at, by, note, changes, voided } = entry;
  const what = whatOf(entry);
  const rest = voided?.untaken
    ? markup`<br>${counted(voided.untaken, 'point')} could not be taken back`
    : undefined;
  return markup`<tr><td class="when">${dated(at)}<br><small>event ${position}</small><td>${what}${changes.map(({ name, delta }) => markup`<br><bdi>${name}</bdi>${delta !== undefined && `: ${signed(delta)}`}`)}${rest}<td><bdi>${actorText(by)}</bdi><td>${note === undefined ? markup`<small>Erased or withheld</small>` : markup`<bdi>${note}</bdi>`}\n`;
}

function firstWithin(mostBytes: number, lines: Markup[]): Markup[] {
  let bytes = 0;
  return lines.filter(({ text }) => (bytes += Buffer.byteLength(text)) <= mostBytes);
}

function entryTable(title: string, all: ReportEntry[], count: number, mostBytes: number): Markup {
  const lines = firstWithin(mostBytes, all.map(entryLine));
  const table = markup`<table class="entries"><thead><tr><th>When (UTC)<th>What<th>Who<th>Why</thead>\n${lines}</table>`;
  return markup`<h2>${title}</h2>${count > 0 ? table : markup`<p>None.</p>`}
${leftOut(count - lines.length, title.toLowerCase(), 'A report of a shorter period shows them.')}`;
}

function entries({ entries: all, entryCount }: ReportFacts): Markup {
  return entryTable('Corrections and voids', all, entryCount, MOST_BYTES_OF_ENTRIES);
}

function awards({ awards: all, awardCount }: ReportFacts): Markup | false {
  return awardCount > 0 && entryTable('Awards', all, awardCount, MOST_BYTES_OF_AWARDS);
}

function steps({ steps: all, stepCount }: ReportFacts): Markup | false {
  if (stepCount === 0) return false;
  const line = ({ position, at, by, sentence }: ReportStep): Markup =>
    markup`<tr><td class="when">${dated(at)}<br><small>event ${position}</small><td>${sentence}<td><bdi>${actorText(by)}</bdi>\n`;
  const lines = firstWithin(MOST_BYTES_OF_STEPS, all.map(line));
  return markup`<h2>Tournaments: steps made by hand</h2>
<table class="entries"><thead><tr><th>When (UTC)<th>What<th>Who</thead>\n${lines}</table>
${leftOut(stepCount - lines.length, 'steps', 'A report of a shorter period shows them.')}`;
}

function notices({ audit: { notices: all, noticesLeftOut = 0 } }: ReportFacts): Markup {
  const line = ({ detail, positions }: Notice): Markup =>
    markup`<li>${detail} <small>See event ${positions.slice(0, 6).join(', ')}${positions.length > 6 && markup` and more`}.</small>`;
  const list = markup`<p class="muted">The rules allow these, and they accuse nobody.</p><ol>${all.map(line)}</ol>`;
  return markup`<h2>Worth a look</h2>${all.length > 0 ? list : markup`<p>Nothing stands out.</p>`}
${leftOut(noticesLeftOut, 'notices', 'They concern fewer points.')}`;
}

function problems({ audit }: ReportFacts): Markup | false {
  const line = ({ position, message }: AuditProblem): Markup =>
    markup`<li>${position !== undefined && markup`Event ${position}: `}${message}`;
  return !audit.ok && markup`<h2>Problems</h2><ol>${audit.problems.map(line)}</ol>`;
}

function check({ league, audit: { head, events, games, verifierKey, checkpoint } }: ReportFacts): Markup {
  const fingerprint = VerifierKey.parse(NODE, verifierKey ?? '')?.fingerprint;
  const lines = checkpoint?.split('\n').map((line) => markup`${line}\n`);
  const signed = lines
    ? markup`<p>The league's key, whose fingerprint is ${fingerprint}, signed this checkpoint of it:</p><pre>${lines}</pre>`
    : markup`<p>The archive was not signed, so nothing shows who wrote it.</p>`;
  return markup`<div class="check"><h2>Check it yourself</h2>
<p>The whole history was replayed: ${events} events and ${games} games. Its last event has the receipt below. With it, any later
archive can be shown to hold this same history, with no service and no database.</p>
<pre>playledger archive --signed --league ${league} --output ${league}.ndjson
playledger verify ${league}.ndjson --receipt ${String(head.position)}:${head.hash}</pre>${signed}</div>`;
}

/** One file to print and keep. */
export function renderReport(facts: ReportFacts): string {
  const { league, period, audit } = facts;
  const title = `Audit of ${facts.title ?? league}`;
  const body = markup`<h1>${title}</h1>
<p class="muted">From ${pointText(period.from)} to ${pointText(period.to)}</p>
<p class="verdict">${verdictSentence(audit)}.</p>
${[problems, notices, entries, awards, steps, points, boards, check].map((section) => section(facts))}`;
  return plainPage(title, STYLE, body);
}
