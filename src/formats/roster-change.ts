/** What a file says differently of a player of the league. */
export interface RosterChange {
  name: string;
  nameInFile?: string;
  group?: { from?: string; to?: string };
  externalId?: string;
}

export function changeText({ name, nameInFile, group, externalId }: RosterChange): string {
  const parts = [
    group && `${group.from ?? 'no group'} → ${group.to ?? 'no group'}`,
    externalId && `new id ${externalId}`,
    nameInFile && `${nameInFile} in the file (the name stays)`,
  ];
  return `${name}: ${parts.filter(Boolean).join(', ')}`;
}
