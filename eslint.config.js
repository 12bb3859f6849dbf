import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { noCircles } from './scripts/no-circles.js';

const PURE = ['rules', 'proofs', 'chain', 'formats', 'replay', 'game'];
const FEATURES = [
  'leagues',
  'players',
  'games',
  'leaderboard',
  'ranks',
  'ratings',
  'seasons',
  'awards',
  'tournaments',
  'moments',
  'access',
  'invitations',
  'history',
  'audit',
  'signatures',
  'views',
  'backups',
];
const FOLDERS = [...PURE, ...FEATURES, 'database', 'ledger', 'http', 'server', 'client', 'cli'];
const SERVER_PACKAGES = ['@nestjs/*', 'typeorm', 'pg', 'fastify', '@electric-sql/*'];
const NODE = ['node:*'];

/** Lets `files` import only the named folders of src/. Imports of types alone load nothing, and are free. */
function mayImport(files, folders, barredPackages = [], depth = '+') {
  const barred = FOLDERS.filter((folder) => !folders.includes(folder));
  const patterns = [
    {
      regex: `^(\\.\\./)${depth}${files[0].startsWith('src/') ? '' : 'src/'}(${barred.join('|')})/`,
      allowTypeImports: true,
      message: `Imports point one way. This folder may import: ${folders.join(', ')}.`,
    },
    ...barredPackages.map((name) => ({ group: [name], allowTypeImports: true })),
  ];
  return { files, rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist', 'coverage', 'playledger-data'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts', 'bench/**/*.ts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.ts', 'migrations/**/*.ts', 'web/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // Nest declares its option bags as classes, and TypeORM gives its driver only as an interface.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      eqeqeq: 'error',
    },
  },
  {
    files: ['src/**/*.ts'],
    plugins: { own: { rules: { 'no-circles': noCircles } } },
    rules: { 'own/no-circles': 'error' },
  },
  mayImport(['src/rules/**'], ['rules'], [...SERVER_PACKAGES, ...NODE]),
  // One step up is still within the rules, which have `seasons` and `tournaments` of their own.
  mayImport(['src/rules/*/*'], ['rules'], [...SERVER_PACKAGES, ...NODE], '{2}'),
  mayImport(['src/proofs/**'], ['rules', 'proofs'], [...SERVER_PACKAGES, ...NODE]),
  mayImport(['src/chain/**', 'src/formats/**'], ['rules', 'proofs', 'chain', 'formats'], SERVER_PACKAGES),
  mayImport(['src/replay/**', 'src/game/**'], PURE, SERVER_PACKAGES),
  mayImport(['src/database/**'], [...PURE, 'database']),
  mayImport(['src/ledger/**'], [...PURE, 'database', 'ledger']),
  mayImport(['src/http/**'], [...PURE, 'database', 'ledger', 'http']),
  mayImport(
    FEATURES.map((feature) => `src/${feature}/**`),
    [...PURE, ...FEATURES, 'database', 'ledger', 'http'],
  ),
  mayImport(['src/client/**'], ['rules', 'proofs', 'client'], [...SERVER_PACKAGES, ...NODE]),
  mayImport(['src/cli/**'], [...PURE, 'client', 'cli'], SERVER_PACKAGES),
  mayImport(['web/src/**'], ['rules', 'proofs', 'formats', 'client'], [...SERVER_PACKAGES, ...NODE]),
);
