export { Dispatcher } from './delivery/dispatcher.js';
export { WebhooksModule } from './webhooks.module.js';
