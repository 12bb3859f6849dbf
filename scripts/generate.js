// Writes the client's types and docs/reference/ from the build. With --check, it fails if they are stale.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import openapiTS, { astToString } from 'openapi-typescript';
import ts from 'typescript';
import { AppModule } from '../dist/src/app.module.js';
import { describeApi } from '../dist/src/http/openapi.js';
import { referencePages } from './generate-reference.js';

const HEADER = `// Written by \`npm run generate\`. Do not edit.
import type * as Client from '../src/client/types.js';
`;

// A preview makes no provider, and so needs no database.
const app = await NestFactory.create(AppModule.with({}, {}), new FastifyAdapter(), {
  preview: true,
  logger: ['error'],
});
const document = describeApi(app, '0');
// A schema with a title stands for the client's own type of that name, and for nothing more.
const { openapi, info, components } = JSON.parse(JSON.stringify(document), (_name, part) =>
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
const texts = { 'generated/api.ts': HEADER + astToString(types), ...(await referencePages(document)) };

for (const [path, text] of Object.entries(texts)) {
  const file = new URL(`../${path}`, import.meta.url);
  if (!process.argv.includes('--check')) {
    mkdirSync(new URL('.', file), { recursive: true });
    writeFileSync(file, text);
  } else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
    console.error(`${path} is stale. Run \`npm run generate\`, and commit it.`);
    process.exitCode = 1;
  }
}
