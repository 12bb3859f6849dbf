import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database.js';
import { oneRow, type Sql } from '../database/sql.js';
import type { Receipt } from '../domain/event.js';
import { originOf } from '../proofs/checkpoint.js';
import type { SignedReceipt } from '../proofs/findings.js';
import { Signer } from '../proofs/node/signer.js';
import type { Hash } from '../proofs/primitives.js';
import type { Consistency } from '../proofs/reports.js';
import { consistencySpans, inclusionSpans, nodesOf, type Span } from '../proofs/tree.js';
import type { Signing } from '../verifier/signature-check.js';
import type { SigningKeyRow } from './entities.js';
import { type Head, readHead } from './heads.js';
import { GapInLog, type LeagueRef } from './log.js';
import { StoredTree } from './stored-tree.js';

const MOST_KEPT_KEYS = 5_000;

type Signed = Pick<Head, 'leagueId' | 'slug' | 'position'>;

/** Signs for leagues, and proves things of what they have stored. A head must be durable before it is given here. */
@Injectable()
export class CheckpointSigner {
  private readonly signers = new LRUCache<number, Signer>({ max: MOST_KEPT_KEYS });
  private readonly origins = new LRUCache<number, string>({ max: MOST_KEPT_KEYS });

  constructor(private readonly database: Database) {
    database.clearWhenReplaced(this.signers, this.origins);
  }

  /** Makes the key if the league has none. Of two instances that do so at once, one's is kept, and both read that. */
  async secretOf(leagueId: number): Promise<string> {
    const sql = this.database.forWrites;
    const read = (): Promise<SigningKeyRow[]> =>
      sql.query('SELECT secret FROM signing_keys WHERE league_id = $1', [leagueId]);
    const [found] = await read();
    if (found) return found.secret;
    const secret = randomBytes(32).toString('hex');
    await sql.transaction(async (transaction) => {
      // The lock keeps a late request from leaving a key behind a deletion.
      await readHead(transaction, leagueId, 'rebuild');
      await transaction.query(
        `INSERT INTO signing_keys VALUES ($1, decode($2, 'hex')) ON CONFLICT DO NOTHING`,
        [leagueId, secret],
      );
    });
    return (await oneRow(read())).secret;
  }

  /** Never inside a transaction: a key that was used must not be rolled back. */
  async signerOf(leagueId: number): Promise<Signer> {
    let signer = this.signers.get(leagueId);
    if (!signer) this.signers.set(leagueId, (signer = new Signer(await this.secretOf(leagueId))));
    return signer;
  }

  async originOf({ leagueId, slug }: LeagueRef, sql: Sql = this.database): Promise<string> {
    let origin = this.origins.get(leagueId);
    if (origin === undefined) {
      const [first] = await sql.query<Receipt>(
        'SELECT hash FROM events WHERE league_id = $1 AND position = 1',
        [leagueId],
      );
      if (!first) throw new GapInLog();
      this.origins.set(leagueId, (origin = originOf(slug, first.hash)));
    }
    return origin;
  }

  async verifierKeyOf(league: LeagueRef): Promise<string> {
    return (await this.signerOf(league.leagueId)).verifierKey(await this.originOf(league)).text;
  }

  /** The checkpoint of a head, and the paths of some positions in its tree. */
  async prove(head: Signed, positions: readonly number[] = []): Promise<Signing & { paths: Hash[][] }> {
    const { leagueId, position: size } = head;
    const paths = positions.map((position) => inclusionSpans(position - 1, size));
    const tree = await this.treeFor(head, [[0, size], ...paths.flat()]);
    const [signer, origin] = [await this.signerOf(leagueId), await this.originOf(head)];
    return {
      verifierKey: signer.verifierKey(origin).text,
      checkpoint: signer.checkpoint(origin, size, tree.hashOf([0, size])),
      paths: paths.map((spans) => spans.map((span) => tree.hashOf(span))),
    };
  }

  /** Signatures are deterministic, so a receipt that is signed again at its batch's size is the same. */
  async signed(league: LeagueRef, { position, hash }: Receipt, size = position): Promise<SignedReceipt> {
    const {
      checkpoint,
      paths: [path = []],
    } = await this.prove({ ...league, position: size }, [position]);
    return { position, hash, checkpoint, path };
  }

  async consistency(head: Signed, from: number, to: number): Promise<Consistency> {
    const spans = consistencySpans(from, to);
    const tree = await this.treeFor(head, [[0, from], ...spans]);
    return { hashes: spans.map((span) => tree.hashOf(span)), root: tree.hashOf([0, from]) };
  }

  private treeFor({ leagueId, position }: Signed, spans: readonly Span[]): Promise<StoredTree> {
    return new StoredTree(this.database, this.database, leagueId, position).load(spans.flatMap(nodesOf));
  }
}
