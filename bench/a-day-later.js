// Loaded with --import into a service whose turns are to have run out. It moves the service's clock alone: the embedded
// store reads `Date.now`, and would take a day's leap of that for an outage, which gives every turn its time back.
import { Clock } from '../dist/src/event-store/providers.js';

Clock.prototype.nowMs = () => Date.now() + 24 * 60 * 60 * 1000;
