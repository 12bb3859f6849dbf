import { render } from 'preact';

render(<h1>playledger</h1>, document.body);
