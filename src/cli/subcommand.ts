import { Command, type CommandUnknownOpts, type Option } from '@commander-js/extra-typings';
import { UsageError } from './failure.js';
import type { GlobalFlags } from './target.js';

export function examplesText(lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  playledger ${line}`).join('\n')}`;
}

export function runWith(command: CommandUnknownOpts, run: (flags: never) => Promise<void>): void {
  const given: Option[] = [];
  for (const option of command.options.filter(({ required }) => required))
    command.on(`option:${option.name()}`, () => given.push(option));
  command.action(() => {
    // Commander would keep the last value and drop the others.
    const twice = given.find(
      (option, at) =>
        given.indexOf(option) < at && !Array.isArray(command.getOptionValue(option.attributeName())),
    );
    if (twice) throw new UsageError(`--${twice.name()} takes one value, and was given several.`);
    const { processedArgs } = command;
    return run({ ...command.optsWithGlobals(), args: processedArgs, file: processedArgs[0] } as never);
  });
}

/** Each file in commands/ exports one of these as `command`, and either gives it actions or exports a `run` that takes its flags. */
export class Subcommand extends Command {
  examples(...lines: string[]): this {
    return this.addHelpText('after', examplesText(lines));
  }

  /** An action, as `create` is in `board create`, has flags and help of its own. */
  withAction(action: CommandUnknownOpts, run: (flags: never) => Promise<void>): this {
    runWith(action, run);
    return this.addCommand(action);
  }

  override copyInheritedSettings(source: CommandUnknownOpts): this {
    for (const action of this.commands) action.copyInheritedSettings(source);
    return super.copyInheritedSettings(source);
  }
}

/** What `run` is given: the command's flags, the global ones, and its arguments, of which `file` is the first. */
export type FlagsOf<Declared extends { opts(): object; processedArgs: unknown[] }> = GlobalFlags &
  ReturnType<Declared['opts']> & { args: Declared['processedArgs']; file: Declared['processedArgs'][0] };
