import { Ajv, type ValidateFunction } from 'ajv';
import formats from 'ajv-formats';

const ajv = new Ajv({ keywords: ['example'], allErrors: true });
formats(ajv);

/** The served /openapi.json, as something to check requests and answers against. */
export class OpenApiDocument {
  /** By `METHOD /path`. */
  readonly operations: Record<string, ReturnType<typeof JSON.parse>> = {};
  private readonly validators: Record<string, ValidateFunction> = {};

  constructor(private readonly document) {
    for (const [path, methods] of Object.entries<object>(document.paths)) {
      for (const [method, operation] of Object.entries(methods)) {
        this.operations[`${method.toUpperCase()} ${path}`] = operation;
      }
    }
  }

  /** The schema with its references resolved and its objects closed, so that an undocumented field is a fault. */
  closed(schema) {
    if (schema.$ref) return this.closed(this.resolved(schema));
    if (schema.allOf?.length === 1) return this.closed(schema.allOf[0]);
    // An event: its envelope, and the `data` of its type and version, which is closed already.
    if (schema.oneOf && schema.properties) {
      const { oneOf, ...envelope } = schema;
      return { ...this.closed(envelope), oneOf: oneOf.map((choice) => this.resolved(choice)) };
    }
    if (schema.oneOf) return { oneOf: schema.oneOf.map((choice) => this.closed(choice)) };
    if (schema.anyOf) return { anyOf: schema.anyOf.map((choice) => this.closed(choice)) };
    if (schema.items) return { ...schema, items: this.closed(schema.items) };
    if (typeof schema.additionalProperties === 'object')
      return { ...schema, additionalProperties: this.closed(schema.additionalProperties) };
    const parts = schema.allOf?.map((part) => this.closed(part));
    if (!parts && !schema.properties) return schema;
    const fields = (parts ?? [schema]).flatMap(({ properties }) => Object.entries(properties));
    return {
      type: 'object',
      required: (parts ?? [schema]).flatMap(({ required = [] }) => required),
      properties: Object.fromEntries(fields.map(([name, field]) => [name, this.closed(field)])),
      nullable: schema.nullable ?? false,
      additionalProperties: schema.additionalProperties === true,
    };
  }

  private resolved({ $ref }) {
    return this.document.components.schemas[$ref.split('/').at(-1)];
  }

  faultsOf(schema, value): string[] {
    const text = JSON.stringify(schema);
    const validate = (this.validators[text] ??= ajv.compile(this.closed(schema)));
    if (validate(value)) return [];
    return validate.errors.map(
      (error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`,
    );
  }

  /** How an answer departs from what the document says of its route. */
  faultsOfAnswer(route: string, { status, headers, body }): string[] {
    const type = headers.get('content-type')?.split(';')[0];
    const content = this.operations[route].responses[status]?.content[type];
    if (!content) return [`${status} ${type} is not documented`];
    if (status >= 400 && !content.examples[body.code]) return [`${body.code} is not documented`];
    return body === undefined ? [] : this.faultsOf(content.schema, body);
  }
}
