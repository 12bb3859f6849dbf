import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { COMPONENTS } from './schemas.js';

const DESCRIPTION = `A game and leaderboard service in which every point can be proven.

Every write answers once it is durable, and carries a \`receipt\`. Lists are \`{items, next}\`: pass \`next\` back as
\`cursor\`. Errors are \`application/problem+json\` with a stable \`code\`.`;

function describe(app: INestApplication, version: string): OpenAPIObject {
  const outline = new DocumentBuilder()
    .setTitle('playledger')
    .setDescription(DESCRIPTION)
    .setVersion(version)
    .addBearerAuth({ type: 'http', bearerFormat: 'key' })
    .build();
  const document = SwaggerModule.createDocument(app, outline, {
    operationIdFactory: (_controller, method) => method,
  });
  Object.assign(document.components?.schemas ?? {}, COMPONENTS);
  return document;
}

/** Serves /openapi.json and /docs. The document is made when it is first asked for. */
export function serveOpenApi(app: INestApplication, version: string): void {
  SwaggerModule.setup('docs', app, () => describe(app, version), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'playledger API',
    swaggerOptions: { validatorUrl: null },
  });
}
