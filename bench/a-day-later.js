// Loaded with --import into a service that is to start after a day's downtime.
const now = Date.now;
Date.now = () => now() + 24 * 60 * 60 * 1000;
