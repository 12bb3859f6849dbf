export const WEBHOOKS = { events: [], commands: [] };
