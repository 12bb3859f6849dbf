import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, getSchemaPath, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { EVENT_TYPES } from '../domain/rulebook.js';
import { MODELS, type Schema } from './answer-fields.js';
import { eventDataSchemas } from './event-schemas.js';
import { completeOperation, type DraftOperation } from './openapi-operations.js';

const DESCRIPTION = `A game and leaderboard service in which every point can be proven.

Every write answers once it is durable, and carries a \`receipt\`. Lists are \`{items, next}\`: pass \`next\` back as
\`cursor\`. Errors are \`application/problem+json\` with a stable \`code\`.`;

/** `/` is wherever the document came from, which is the one address that a browser lets /docs call. */
function serversAt(publicUrl?: string): OpenAPIObject['servers'] {
  const here = { url: '/', description: 'The host that served this document' };
  return publicUrl === undefined ? [here] : [{ url: publicUrl, description: 'The public address' }, here];
}

export function describeApi(app: INestApplication, version: string, publicUrl?: string): OpenAPIObject {
  const outline = new DocumentBuilder()
    .setTitle('playledger')
    .setDescription(DESCRIPTION)
    .setVersion(version)
    .addBearerAuth({ type: 'http', bearerFormat: 'key' })
    .build();
  const document = SwaggerModule.createDocument(app, outline, {
    operationIdFactory: (_controller, method) => method,
    extraModels: [...MODELS],
  });
  const named = Object.assign(document.components?.schemas ?? {}, eventDataSchemas()) as Record<
    string,
    Schema
  >;
  named.Event = { ...named.Event, oneOf: EVENT_TYPES.map((type) => ({ $ref: getSchemaPath(type) })) };
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(methods))
      completeOperation(operation as DraftOperation, method, path, named);
  }
  return { ...document, servers: serversAt(publicUrl) };
}

/** Serves /openapi.json and /docs. The document is made when it is first asked for. */
export function serveOpenApi(app: INestApplication, version: string, publicUrl?: string): void {
  SwaggerModule.setup('docs', app, () => describeApi(app, version, publicUrl), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'playledger API',
    swaggerOptions: { validatorUrl: null },
  });
}
