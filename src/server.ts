import 'reflect-metadata';

export { StoreInUseError } from '../database/folder-lock.js';
export { type Service, type ServiceOptions, startService } from './service.js';
export { readSettings, Settings, SettingsError } from './settings.js';
export { backUp, restore } from './store.js';
