export { BansModule } from './bans.module.js';
