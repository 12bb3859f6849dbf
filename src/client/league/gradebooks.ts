import {
  type GradebookFileOptions,
  type GradebookReport,
  REPORT_HEADER,
} from '../../formats/gradebook-report.js';
import type { CallOptions } from '../transport.js';
import type * as Api from '../types.js';
import type { LeagueCalls } from './calls.js';

/** A tournament's scores, or else the figures of a board, chosen as for an export. */
export interface MarksChoice {
  tournament?: string;
  board?: string;
  at?: Api.At;
  from?: Api.At;
  period?: string;
  group?: string;
}

export type GradebookOptions = GradebookFileOptions & MarksChoice;

export type FilledGradebook = GradebookReport & { file: Blob };

/** A school's own files. */
export class GradebooksClient {
  constructor(private readonly calls: LeagueCalls) {}

  /** For organisers and auditors: the same file with one column filled in, and who was left out. It stores nothing. */
  fill(bytes: Uint8Array, query: GradebookOptions, options?: CallOptions): Promise<FilledGradebook> {
    const path = `${this.calls.root}/gradebooks`;
    return this.calls.transport.send(
      { ...options, method: 'POST', path, query, bytes, accept: '*/*', long: true },
      async (answer) => ({
        ...(JSON.parse(answer.headers.get(REPORT_HEADER) ?? '') as GradebookReport),
        file: await answer.blob(),
      }),
    );
  }
}
