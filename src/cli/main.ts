#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, name, version } from '../../package.json';
import { OptionError, isOptFlag } from '../engine/api';
import { checkCommand } from './check';
import { compareCommand } from './compare';
import { expandCommand } from './expand';
import { CommandError, EXIT } from './io';
import { linkCommand } from './link';
import { runCommand } from './run';
import { serveCommand } from './serve';

const program = new Command(name).description(description).version(version).exitOverride();
for (const command of [serveCommand, checkCommand, runCommand, expandCommand, linkCommand, compareCommand]) {
  program.addCommand(command.copyInheritedSettings(program), { isDefault: command.name() === 'serve' });
}

// A reader that stops early, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync(process.argv.map((word) => (isOptFlag(word) ? word.replace(/^--?/, '--') : word)));
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.badCall;
  else {
    const isKnown = error instanceof CommandError || error instanceof OptionError;
    process.stderr.write(`narrowcast: ${isKnown ? '' : 'internal error: '}${(error as Error).message}\n`);
    if (!isKnown && process.env.NARROWCAST_DEBUG) process.stderr.write(`${(error as Error).stack}\n`);
    process.exitCode = error instanceof CommandError ? error.status : isKnown ? EXIT.badCall : EXIT.badInput;
  }
}
