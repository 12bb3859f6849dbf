export { VoidsModule } from './voids.module.js';
