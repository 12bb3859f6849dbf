export const TABLE_NAMES = ['players', 'games', 'moves', 'points', 'scores', 'events'] as const;
export type TableName = (typeof TABLE_NAMES)[number];

export const TABLE_FORMATS = ['csv', 'ndjson'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];
