import { render } from 'preact';
import './styles/index.css';
import { App } from './app/app.js';
import { steadyTaps } from './ui/steady-taps.js';
import { Toasts } from './ui/toasts.js';
import { Unsettled } from './ui/unsettled.js';

steadyTaps();
render(
  <>
    <App />
    <Unsettled />
    <Toasts />
  </>,
  document.body,
);
