import { render } from 'preact';
import './styles/index.css';
import { App } from './app/app.js';
import { Toasts } from './ui/toasts.js';

render(
  <>
    <App />
    <Toasts />
  </>,
  document.body,
);
