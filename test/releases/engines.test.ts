import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { subset } from 'semver';

interface Locked {
  engines?: { node?: string };
}

it('locks only packages that take every Node version that we take, so npm warns of none', () => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8')) as {
    packages: Record<string, Locked>;
  };
  const ours = packages[''].engines?.node ?? '*';
  const stricter = Object.entries(packages).filter(([, { engines }]) => !subset(ours, engines?.node ?? '*'));
  expect(stricter.map(([path, { engines }]) => `${path} ${engines?.node ?? ''}`)).toEqual([]);
});
