import { expect, it } from '@jest/globals';
import { presetSettings } from '../../../src/domain/leagues/presets.js';

it('gives a contest every game that the service runs, but the one of pure chance', () => {
  const kinds = ['rock-paper-scissors', 'code-break', 'dilemma'].map((kind) => ({ kind }));
  expect(presetSettings('contest', kinds).games).toEqual(['code-break', 'dilemma']);
  expect(presetSettings('club', kinds).games).toEqual([]);
});
