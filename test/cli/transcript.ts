import { fixture, textOf, type launch, typed } from '../support/cli.js';

const TYPED = /«(.*)»\n/g;

/** A transcript marks what is typed with «…». */
export function transcript(name: string) {
  const text = textOf(fixture(`transcripts/${name}`));
  return {
    input: typed(...Array.from(text.matchAll(TYPED), ([, line]) => line!)),
    /** A pipe echoes nothing. */
    piped: text.replace(TYPED, ''),
    screen: text.replace(/[«»]/g, ''),

    /** Types each line only once its prompt is there, as a person does. */
    async typeAt(terminal: ReturnType<typeof launch>) {
      for (const [, prompt, line] of text.matchAll(/^(.*)«(.*)»$/gm)) {
        await terminal.shows(prompt!);
        terminal.type(line!);
      }
      return (await terminal.ended).stdout.replaceAll('\r\n', '\n');
    },
  };
}
