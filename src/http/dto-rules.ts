import { getMetadataStorage, ValidationTypes } from 'class-validator';

export type Dto = new () => object;

type Metadata = ReturnType<ReturnType<typeof getMetadataStorage>['getTargetValidationMetadatas']>[number];
type Check = (given: Record<string, unknown>) => boolean;

function checksOf(dto: Dto, metadata: Metadata): Check[] {
  const { type, each, propertyName: property, constraints, constraintCls, validateIf } = metadata;
  const isRequirement = type === ValidationTypes.IS_DEFINED;
  if (each || !(isRequirement || type === ValidationTypes.CUSTOM_VALIDATION)) return [() => false];
  return getMetadataStorage()
    .getTargetValidatorConstraints(constraintCls)
    .map(({ instance: validator }) => (object) => {
      const value = object[property];
      if ((value === undefined && !isRequirement) || (validateIf && !validateIf(object, value))) return true;
      return (
        validator.validate(value, { targetName: dto.name, property, object, value, constraints }) === true
      );
    });
}

/** What a DTO's decorators say. class-validator would gather it anew for every request, from every class it knows. */
export class DtoRules {
  private static readonly known = new Map<Dto, DtoRules>();

  readonly fields: readonly string[];
  private readonly checks: readonly Check[];

  private constructor(dto: Dto) {
    const all = getMetadataStorage().getTargetValidationMetadatas(dto, '', false, false);
    this.fields = [...new Set(all.map(({ propertyName }) => propertyName))];
    this.checks = all.flatMap((metadata) => checksOf(dto, metadata));
  }

  static of(dto: Dto): DtoRules {
    let rules = this.known.get(dto);
    if (!rules) this.known.set(dto, (rules = new DtoRules(dto)));
    return rules;
  }

  /** Whether every decorator's own check passes. With a nested, conditional or `each` one, it never says so. */
  surelyAccept(instance: object): boolean {
    return this.checks.every((check) => check(instance as Record<string, unknown>));
  }
}
