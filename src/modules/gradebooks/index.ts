export { GradebooksModule } from './gradebooks.module.js';
