import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { importRules, PURE } from './scripts/import-rules.js';

const SERVER_PACKAGES = ['@nestjs/*', 'typeorm', 'pg', 'fastify', '@electric-sql/*'];

/** A field may be named only to leave it out of the rest. */
const UNUSED_NAMES = { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] };

function barring(files, packages) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns: packages }] } };
}

export default defineConfig(
  { ignores: ['dist', 'generated', 'coverage', 'playledger-data'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts', 'bench/**/*.ts'], extends: [ts.configs.recommended], rules: UNUSED_NAMES },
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
      // DTO classes are plain data, and are spread as such.
      '@typescript-eslint/no-misused-spread': 'off',
      // Nest declares its option bags as classes, and TypeORM gives its driver only as an interface.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      ...UNUSED_NAMES,
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      eqeqeq: 'error',
    },
  },
  {
    files: ['src/**/*.ts', 'web/src/**/*.{ts,tsx}'],
    plugins: { imports: { rules: importRules } },
    rules: { 'imports/in-order': 'error', 'imports/no-circles': 'error' },
  },
  barring(
    [...PURE, 'cli'].map((folder) => `src/${folder}/**`),
    SERVER_PACKAGES,
  ),
  // These run in browsers too.
  barring(
    ['src/domain/**', 'src/proofs/*.ts', 'src/client/**', 'web/src/**'],
    [...SERVER_PACKAGES, 'node:*'],
  ),
);
