export const SCHEDULES = { events: [], commands: [] };
