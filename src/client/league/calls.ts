import { ReceiptCheck } from '../receipt-check.js';
import { readReport } from '../streams.js';
import type { Call, CallOptions, Transport } from '../transport.js';
import type * as Api from '../types.js';

export interface LongOptions extends CallOptions {
  onProgress?: (progress: Api.Progress) => void;
}

export type Written<T = object> = Promise<Api.Receipted<T>>;

export const segment = encodeURIComponent;

/** How a league's client sends, with paths from the league's own. */
export class LeagueCalls {
  readonly root: string;
  private readonly receipts?: ReceiptCheck;

  constructor(
    readonly transport: Transport,
    slug: string,
    verifierKey?: string,
  ) {
    if (verifierKey !== undefined)
      this.receipts = new ReceiptCheck(
        verifierKey,
        async () => (await this.read<Api.League>('')).verifierKey,
      );
    this.root = `/v1/leagues/${segment(slug)}`;
  }

  read<T>(path: string, query?: object): Promise<T> {
    return this.transport.json({ method: 'GET', path: this.root + path, query });
  }

  text(path: string): Promise<string> {
    return this.transport.send({ method: 'GET', path: this.root + path, accept: '*/*' }, (answer) =>
      answer.text(),
    );
  }

  write<T>(method: Call['method'], path: string, json?: object, options?: CallOptions): Written<T> {
    return this.checked({ ...options, method, path: this.root + path, json });
  }

  checked<T>(call: Call): Written<T> {
    const send = (): Written<T> => this.transport.json(call);
    return this.receipts?.around(send) ?? send();
  }

  download(path: string, query?: object): Promise<Response> {
    const call = { method: 'GET', path: this.root + path, query, accept: '*/*', long: true } as const;
    return this.transport.send(call, (response) => response);
  }

  longJob<Report>(path: string, json?: object, options?: LongOptions): Promise<Report> {
    const call = {
      method: 'POST',
      path: this.root + path,
      json,
      accept: 'application/x-ndjson',
      long: true,
    } as const;
    return this.transport.send({ ...options, ...call }, (answer) =>
      readReport<Report>(answer, options?.onProgress),
    );
  }
}
