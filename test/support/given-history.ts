import { Lookahead } from '../../src/verifier/lookahead.js';
import { Replay } from '../../src/verifier/replay.js';
import { currentVersion } from '../../src/domain/events.js';
import type { GivenLeague } from './given.js';
import { hashOf, NO_HASH, sha256 } from './outside-checker.js';

const SALT = '0'.repeat(32);

export function idOf(name: string) {
  return sha256(name).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

const digestOf = (text: string) => sha256(Buffer.from(SALT, 'hex'), text);

/** What a ledger would have stored of a given league: real ids and digests, and each event in its oldest version. */
export class GivenHistory {
  readonly events;

  constructor(private readonly league: GivenLeague) {
    const real = (field, value) => {
      if (field === 'toMove' || field === 'invited') return value?.map(idOf);
      if (field.endsWith('Digest')) return value && digestOf(league.state.texts.get(value)!);
      return field.endsWith('Id') ? value && idOf(value) : value;
    };
    let position = 0;
    this.events = league.log.flatMap(({ actor, atMs, events }) => {
      const envelope = {
        league: 'main',
        commandEnd: position + events.length,
        at: new Date(atMs).toISOString(),
        actor: actor.replace(/(?<=^key:).*/, idOf),
      };
      return events.map((event) => ({
        ...envelope,
        position: ++position,
        type: event.type,
        version: currentVersion(event),
        data: JSON.parse(JSON.stringify(event.data, real)),
      }));
    });
  }

  all(type: string) {
    return this.events.filter((event) => event.type === type);
  }

  /** Hashes the events as they are now, as a forger would, and replays them. */
  report(games = this.league.games) {
    const lookahead = new Lookahead();
    for (const text of this.league.state.texts.values())
      lookahead.texts.add({ digest: digestOf(text), salt: SALT, text });
    for (const event of this.events) lookahead.see(event);
    const replay = new Replay('main', lookahead, { games });
    let hash = NO_HASH;
    for (const event of this.events) replay.push({ ...event, hash: (hash = hashOf(hash, event)) });
    replay.finish({ position: this.events.length, hash });
    return replay.report();
  }

  problems(games = this.league.games) {
    return this.report(games).problems.map(({ position, code }) => [position, code]);
  }
}
