import type { ServerResponse } from 'node:http';
import { Writable } from 'node:stream';
import { describe, expect, it } from '@jest/globals';
import { Backlog, Outlet } from '../../../src/modules/history/streams/stream-outlets.js';

const MIB = 2 ** 20;

function stalledOutlet(backlog: Backlog) {
  const response = new Writable({ write: () => undefined });
  return { response, outlet: new Outlet(response as unknown as ServerResponse, backlog, () => undefined) };
}

describe('what listeners have not yet read', () => {
  it('stays within its limit, at the cost of those who have waited longest', () => {
    const backlog = new Backlog(4.5 * MIB);
    const listeners = Array.from({ length: 10 }, () => stalledOutlet(backlog));
    for (const { outlet } of listeners) {
      outlet.write(Buffer.alloc(MIB));
      expect(backlog.bytes).toBeLessThanOrEqual(4.5 * MIB);
    }
    expect(listeners.map(({ response }) => Number(response.destroyed)).join('')).toBe('1111110000');
    for (const { outlet } of listeners) outlet.end();
    expect(backlog.bytes).toBe(0);
  });

  it('counts a chunk once, however many wait with it', () => {
    const backlog = new Backlog(2 * MIB);
    const chunk = Buffer.alloc(MIB);
    const listeners = Array.from({ length: 100 }, () => stalledOutlet(backlog));
    for (const { outlet } of listeners) outlet.write(chunk);
    expect(listeners.filter(({ response, outlet }) => response.destroyed || outlet.hasRoom)).toEqual([]);
  });
});
