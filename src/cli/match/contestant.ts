import { type LeagueClient, Playledger, type Tournament } from '../../client/index.js';
import { LIMITS } from '../../domain/limits.js';
import { lookupName, tidyName } from '../../domain/players/names.js';
import { builtInBot } from '../bot/built-in.js';
import { type Choose, takeTurns } from '../bot/turns.js';
import { causesOf } from '../failure.js';
import { inert } from '../terminal.js';
import { counted } from '../wording.js';
import { BotProcess } from './bot-process.js';

export const BUILT_IN = 'builtin:';

/** After so many games in a row that it lost on time, a running bot counts as stalled for good. */
const STALLED_AFTER = 3;
const WAIT_SECONDS = 25;
const NAME_CHARACTERS = LIMITS.nameCharacters - 10;

/** Each bot is named by its command, or by the end of a long one, and a repeated name gets a number. */
export function namesOf(commands: string[]): string[] {
  const taken = new Set<string>();
  return commands.map((command) => {
    const letters = Array.from(inert(tidyName(command.replace(/\s+/g, ' '))));
    const stem = (letters.length > NAME_CHARACTERS ? '…' : '') + letters.slice(-NAME_CHARACTERS).join('');
    let name = stem;
    for (let copy = 2; taken.has(lookupName(name)); copy++) name = `${stem} (${copy})`;
    taken.add(lookupName(name));
    return name;
  });
}

/** A bot gets none of the caller's own keys and stores, and reaches the match through no proxy. */
function environmentOf(url: string, key: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PLAYLEDGER_|DATABASE_URL$)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    PLAYLEDGER_URL: url,
    PLAYLEDGER_KEY: key,
    no_proxy: [process.env.no_proxy ?? process.env.NO_PROXY, new URL(url).hostname].filter(Boolean).join(),
    // Python holds back what it prints to a pipe, so a stalled bot's last lines would be lost.
    PYTHONUNBUFFERED: '1',
  };
}

/** One bot of a match: a command, or a built-in bot that plays in this process. */
export class Contestant {
  readonly gamesLostOnTime = new Set<string>();
  isGivenUp = false;

  private readonly client: Playledger;
  private readonly league: LeagueClient;
  private readonly stopped = new AbortController();
  private process?: BotProcess;
  private playing?: Promise<void>;
  private failure?: string;

  constructor(
    private readonly command: string,
    readonly player: { id: string; name: string },
    readonly access: { url: string; key: string; league: string },
  ) {
    this.client = new Playledger({ url: access.url, key: access.key });
    this.league = this.client.league(access.league);
  }

  get isRunning(): boolean {
    return this.process !== undefined && this.process.ending === undefined;
  }

  start(): void {
    const { command, access } = this;
    if (command.startsWith(BUILT_IN))
      this.play(builtInBot(this.client, this.player.id, Number(command.slice(BUILT_IN.length))));
    else this.process = new BotProcess(command, environmentOf(access.url, access.key));
  }

  /**
   * Once it is plain that a bot will not move again, it resigns at each of its turns. A game's rules treat that as they
   * treat running out of time, so its opponents get their due without the wait.
   */
  giveUpIfLost({ rounds }: Tournament): void {
    if (this.isGivenUp || this.gamesLostOnTime.size === 0) return;
    const games = rounds
      .flatMap(({ pairings }) => pairings)
      .flatMap(({ playerIds, gameIds }) => (playerIds.includes(this.player.id) ? gameIds : []));
    const isStalled = games.some(
      (_, first) =>
        games.slice(first, first + STALLED_AFTER).filter((id) => this.gamesLostOnTime.has(id)).length ===
        STALLED_AFTER,
    );
    if (!(isStalled && this.process) && (this.process?.ending ?? this.failure) === undefined) return;
    this.isGivenUp = true;
    void this.process?.stop();
    this.play(() => Promise.resolve(undefined));
  }

  /** What went wrong with it, if anything did, and the last that it printed. */
  troubleLines(): string[] {
    const ending = this.process?.ending ?? this.failure;
    const lost = this.gamesLostOnTime.size;
    if (lost === 0 && (ending === undefined || ending.endsWith(' status 0'))) return [];
    const output = this.process?.lastLines() ?? [];
    const sentences = [
      `${this.player.name}:`,
      ending && `It ${ending}.`,
      lost > 0 && `It lost ${counted(lost, 'game')} on time.`,
      this.isGivenUp && 'Any later games were resigned for it.',
      this.process && (output.length > 0 ? 'Its last lines:' : 'It printed nothing.'),
    ];
    return [sentences.filter(Boolean).join(' '), ...output.map((line) => `  | ${line}`)];
  }

  async stop(): Promise<void> {
    this.stopped.abort();
    await Promise.all([this.process?.stop(), this.playing]);
  }

  kill(): void {
    this.process?.kill();
  }

  private play(choose: Choose): void {
    const { signal } = this.stopped;
    const loop = async (): Promise<void> => {
      while (!signal.aborted)
        await takeTurns(this.league, { playerId: this.player.id, choose }, { wait: WAIT_SECONDS, signal });
    };
    this.playing = loop().catch((error: unknown) => {
      if (!signal.aborted) this.failure = `could not move: ${causesOf(error).join(' ').replace(/\.$/, '')}`;
    });
  }
}
