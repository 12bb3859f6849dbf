import http from 'node:http';
import https from 'node:https';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { HttpSettings } from '../../../http/http-settings.js';
import { isExempt, NOT_HTTPS, NOT_PUBLIC } from '../addresses.js';
import { type Message, signedHeaders } from '../signature.js';

export const ANSWER_MS = 10_000;
/** A body is read only so that its connection can be used again. */
const MOST_BODY_BYTES = 65_536;
/** An idle connection is closed before most servers would close it. */
const KEPT_ALIVE = { keepAlive: true, timeout: 4_000 };

export interface Failure {
  /** For the organiser. It quotes neither the answer's body nor an address that a name led to. */
  reason: string;
  isGone?: boolean;
}

function failureOfStatus(status: number): Failure | undefined {
  if (status >= 200 && status < 300) return undefined;
  const redirect = status >= 300 && status < 400 ? ' Redirects are not followed.' : '';
  return { reason: `The receiver answered ${status}.${redirect}`, isGone: status === 410 };
}

function failureOfError({ code, message }: NodeJS.ErrnoException): Failure {
  // The filtering agent's errors have no code.
  if (message.includes('is not allowed')) return { reason: `The ${NOT_PUBLIC}` };
  return { reason: `The connection failed${code === undefined ? '' : ` (${code})`}.` };
}

/** Makes one try at one delivery. */
@Injectable()
export class Courier implements OnApplicationShutdown {
  private readonly agents = {
    guarded: new RequestFilteringHttpsAgent(KEPT_ALIVE),
    exemptHttps: new https.Agent(KEPT_ALIVE),
    exemptHttp: new http.Agent(KEPT_ALIVE),
  };

  constructor(private readonly settings: HttpSettings) {}

  /** Gives nothing if it was delivered. The operator's exemptions may have changed since the webhook was added. */
  async post(url: URL, secret: string, message: Message, signal?: AbortSignal): Promise<Failure | undefined> {
    const { guarded, exemptHttps, exemptHttp } = this.agents;
    const [isSecure, exempt] = [url.protocol === 'https:', isExempt(url, this.settings.webhookHosts)];
    if (!isSecure && !exempt) return { reason: `The ${NOT_HTTPS}` };
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'playledger',
      ...signedHeaders(secret, message, Date.now()),
    };
    const options = { method: 'POST', headers, signal };
    try {
      const request = isSecure
        ? https.request(url, { ...options, agent: exempt ? exemptHttps : guarded })
        : http.request(url, { ...options, agent: exemptHttp });
      return await this.outcomeOf(request.end(message.body));
    } catch (error) {
      return failureOfError(error as NodeJS.ErrnoException);
    }
  }

  onApplicationShutdown(): void {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }

  /** The status decides, whatever becomes of the body. */
  private outcomeOf(request: http.ClientRequest): Promise<Failure | undefined> {
    let status: number | undefined;
    let failure: Failure | undefined;
    const timer = setTimeout(() => {
      failure = { reason: `The receiver gave no answer in ${ANSWER_MS / 1000} seconds.` };
      request.destroy();
    }, ANSWER_MS);
    request.on('error', (error) => (failure ??= failureOfError(error)));
    request.on('response', (response) => {
      status = response.statusCode;
      let bytes = 0;
      response.on('data', ({ length }: Buffer) => {
        if ((bytes += length) > MOST_BODY_BYTES) request.destroy();
      });
    });
    return new Promise((resolve) => {
      request.on('close', () => {
        clearTimeout(timer);
        resolve(
          status === undefined ? (failure ?? { reason: 'The connection failed.' }) : failureOfStatus(status),
        );
      });
    });
  }
}
