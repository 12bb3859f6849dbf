const most = (step): number =>
  Math.max(
    step['Relation Name']
      ? (step['Actual Rows'] + (step['Rows Removed by Filter'] ?? 0)) * step['Actual Loops']
      : 0,
    ...(step.Plans ?? []).map(most),
  );

/** The most rows that any step of a statement's plan takes from a table. */
export async function rowsReadBy(service, text: string, values): Promise<number> {
  const [row] = await service.sql(`EXPLAIN (ANALYZE, FORMAT JSON) ${text}`, values);
  return most(row['QUERY PLAN'][0].Plan);
}
