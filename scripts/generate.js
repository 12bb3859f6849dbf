// Writes the client's types from the OpenAPI document of the build. With --check, it fails if they are stale.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';
import { AppModule } from '../dist/src/app.module.js';
import { describeApi } from '../dist/src/http/openapi.js';

const FILE = new URL('../generated/api.ts', import.meta.url);
const HEADER = `// Written by \`npm run generate\`. Do not edit.
import type * as Client from '../src/client/types.js';
`;

// A preview makes no provider, and so needs no database.
const app = await NestFactory.create(AppModule.with({}, {}), new FastifyAdapter(), {
  preview: true,
  logger: ['error'],
});
// A schema with a title stands for the client's own type of that name, and for nothing more.
const { openapi, info, components } = JSON.parse(JSON.stringify(describeApi(app, '0')), (_name, part) =>
  typeof part?.title === 'string' && !part.version
    ? { type: 'object', title: part.title, description: part.description, nullable: part.nullable }
    : part,
);
const types = await openapiTS(
  { openapi, info, components },
  {
    rootTypes: true,
    rootTypesNoSchemaPrefix: true,
    defaultNonNullable: false,
    transform: ({ title, nullable }) =>
      title && ts.factory.createTypeReferenceNode(`Client.${title}${nullable ? ' | null' : ''}`),
  },
);
const text = HEADER + astToString(types);

if (!process.argv.includes('--check')) {
  mkdirSync(new URL('.', FILE), { recursive: true });
  writeFileSync(FILE, text);
} else if (readFileSync(FILE, 'utf8') !== text) {
  console.error('generated/api.ts is stale. Run `npm run generate`, and commit it.');
  process.exitCode = 1;
}
