import type { Command } from 'commander';

/** Each command's flags and arguments arrive in one object, the global flags among them. */
type Load = () => Promise<{ run: (flags: never) => Promise<void> }>;

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  playledger ${line}`).join('\n')}`;
}

/** A command's code is loaded only when it runs, so that `--help` answers at once. */
export function add(program: Command, name: string, load: Load, summary: string, ...uses: string[]): Command {
  const command = program.command(name).description(summary);
  return command.addHelpText('after', examples(...uses)).action(async () => {
    const { run } = await load();
    await run({ ...command.optsWithGlobals<object>(), file: command.args[0], args: command.args } as never);
  });
}
