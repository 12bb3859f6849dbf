import 'reflect-metadata';

export { StoreInUseError } from './database/folder-lock.js';
export { type Service, type ServiceOptions, startService } from './main.js';
export { readSettings, Settings, SettingsError } from './config.js';
export { backUp, migrateStore, restore } from './store.js';
