import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const ADMIN_KEY = 'the-admin-key-of-the-fault-run';
const SETTING = /^(DATABASE_URL|HOST|PORT|PLAYLEDGER_.*)$/;

const running = new Set();

export function killInstances() {
  return Promise.all([...running].map((instance) => instance.stop('SIGKILL')));
}
process.on('exit', killInstances);

/** The fault of a laptop whose lid is shut. */
export function allFrozen(instances) {
  return async function suspended({ crowd }) {
    for (const { child } of instances) child.kill('SIGSTOP');
    await crowd.waitOutDowntime();
    for (const { child } of instances) child.kill('SIGCONT');
  };
}

/** The built program, serving. It has a `url` only while it does. */
export class Instance {
  constructor(env, { root = ROOT, under = [] } = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !SETTING.test(name));
    this.env = { ...Object.fromEntries(inherited), PORT: '0', PLAYLEDGER_ADMIN_KEY: ADMIN_KEY, ...env };
    this.command = [...under, process.execPath, join(root, 'dist/src/cli/main.js'), 'serve'];
  }

  /** Rejects with what the program said, if it ends before it serves. */
  start() {
    const [program, ...args] = this.command;
    this.child = spawn(program, args, { env: this.env, stdio: ['ignore', 'pipe', 'pipe'] });
    this.agent = new Agent({ keepAlive: true });
    this.output = this.log = '';
    running.add(this);
    this.ended = once(this.child, 'close').then(([status, signal]) => {
      running.delete(this);
      this.url = undefined;
      return status ?? signal;
    });
    this.child.stderr.on('data', (text) => {
      this.output += text;
      this.log += text;
    });
    return new Promise((resolve, reject) => {
      this.child.stdout.on('data', (text) => {
        this.output += text;
        const url = /serving at (\S+)/.exec(text)?.[1];
        if (url) resolve(Object.assign(this, { url }));
      });
      this.ended.then((status) => reject(new Error(`It ended (${status}): ${this.output}`)), reject);
    });
  }

  /** Gives the exit status, or the signal that ended it. */
  stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    return this.ended;
  }

  /** Never rejects: the status of no answer is 0. `body` is JSON unless it is a string. */
  send(method, path, { key = ADMIN_KEY, body, headers, limitMs = 600_000 } = {}) {
    return new Promise((resolve) => {
      const silence = () => resolve({ status: 0, headers: {}, text: 'no answer' });
      if (!this.url) return silence();
      const sent = request(this.url + path, {
        method,
        agent: this.agent,
        timeout: limitMs,
        headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
      });
      sent.on('timeout', () => sent.destroy()).on('error', silence);
      sent.on('response', (response) => {
        let text = '';
        response.setEncoding('utf8').on('error', silence);
        response.on('data', (part) => (text += part));
        response.on('end', () => {
          const { statusCode: status, headers } = response;
          const isJson = /[/+]json/.test(headers['content-type']);
          resolve({ status, headers, text, body: isJson ? JSON.parse(text) : undefined });
        });
      });
      sent.end(typeof body === 'object' ? JSON.stringify(body) : body);
    });
  }

  /** The body of a request that must succeed. */
  async ask(method, path, options) {
    const { status, body, text } = await this.send(method, path, options);
    if (status < 200 || status > 299) throw new Error(`${method} ${path} was answered ${status}: ${text}`);
    return body ?? text;
  }

  async metric(name, options) {
    const lines = (await this.ask('GET', '/metrics', options)).split('\n');
    return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
  }
}

export function playersFile(count, prefix = 'Imported') {
  return Array.from({ length: count }, (_, at) => `${prefix} no${at}\n3 1 1 1 ${at}\n`).join('');
}
