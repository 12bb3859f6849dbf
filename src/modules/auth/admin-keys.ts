import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import writeFileAtomic from 'write-file-atomic';
import { Database } from '../../database/database.js';
import type { Sql } from '../../database/sql.js';
import { keyHash, newAdminKey } from './key-secret.js';

@Entity('admin_keys')
export class AdminKeyRow {
  /** Always true, so there is one row. */
  @PrimaryColumn('boolean') one!: boolean;
  @Column('bytea') hash!: string;
}

/** How long this instance goes on accepting an admin key that another has replaced. */
const RECHECK_MS = 1_000;
/** Well within the ten seconds that Prometheus gives a scrape. */
const PATIENCE_MS = 1_000;

async function store(
  sql: Sql,
  key: string,
  onConflict: 'NOTHING' | 'UPDATE SET hash = excluded.hash',
): Promise<boolean> {
  const insert = `INSERT INTO admin_keys VALUES (true, decode($1, 'hex')) ON CONFLICT (one) DO ${onConflict} RETURNING one`;
  return (await sql.query(insert, [keyHash(key)])).length > 0;
}

async function keyIn(file: string): Promise<string | undefined> {
  return (await readFile(file, 'utf8').catch(() => '')).trim() || undefined;
}

@Injectable()
export class AdminKeys {
  /** For commands on this machine. It is never stored in the database, and ends with the process. */
  readonly localKey = newAdminKey();
  private readonly localHash = keyHash(this.localKey);
  private stored?: { hash: Promise<string | undefined>; readMs: number };
  private lastKnownHash?: string;

  constructor(private readonly database: Database) {}

  async accepts(hash: string): Promise<boolean> {
    if (hash === this.localHash) return true;
    if (!this.stored || performance.now() - this.stored.readMs > RECHECK_MS) {
      this.stored = { hash: this.readHash(), readMs: performance.now() };
    }
    try {
      return (await this.stored.hash) === hash;
    } catch (error) {
      this.stored = undefined;
      throw error;
    }
  }

  /** Whether this is the key last known here, and the database does not promptly say that it is replaced. */
  async acceptsLastKnown(hash: string): Promise<boolean> {
    if (hash !== this.lastKnownHash) return false;
    return Promise.race([
      this.accepts(hash).catch(() => true),
      setTimeout(PATIENCE_MS, true, { ref: false }),
    ]);
  }

  /** Makes this the admin's key for every instance. */
  async replace(key: string): Promise<void> {
    await store(this.database, key, 'UPDATE SET hash = excluded.hash');
    this.lastKnownHash = keyHash(key);
  }

  /** Makes the admin's key if the store has none. Gives the key in force, if `file` holds it. */
  async establish(file: string): Promise<string | undefined> {
    await this.database.transaction(async (sql) => {
      const key = (await keyIn(file)) ?? newAdminKey();
      if (!(await store(sql, key, 'NOTHING'))) return;
      // Before the commit, so that no crash leaves a store whose key nobody has.
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await writeFileAtomic(file, `${key}\n`, { mode: 0o600 });
    });
    const [key, hash] = [await keyIn(file), await this.readHash()];
    return key !== undefined && keyHash(key) === hash ? key : undefined;
  }

  private async readHash(): Promise<string | undefined> {
    const [row] = await this.database.query<AdminKeyRow>('SELECT hash FROM admin_keys');
    return (this.lastKnownHash = row?.hash);
  }
}
