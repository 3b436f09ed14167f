#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { description, name, version } from '../../package.json';
import { EvaluationError, OptionError, isOptFlag } from '../engine/api';
import { checkCommand } from './check';
import { inspectCommand } from './checkpoint';
import { compareCommand } from './compare';
import { diagnoseCommand } from './diagnose';
import { diffCommand } from './diff';
import { expandCommand } from './expand';
import { CommandError, EXIT } from './io';
import { linkCommand } from './link';
import { quantizeCommand, sweepCommand } from './model';
import { runCommand } from './run';
import { serveCommand } from './serve';
import { tidyCommand } from './tidy';
import { upgradeCommand } from './upgrade';

const COMMANDS = [
  serveCommand,
  checkCommand,
  runCommand,
  diffCommand,
  sweepCommand,
  quantizeCommand,
  expandCommand,
  tidyCommand,
  upgradeCommand,
  linkCommand,
  compareCommand,
  inspectCommand,
  diagnoseCommand,
];

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.badCall;
    return;
  }
  const { message, stack, syscall } = error as NodeJS.ErrnoException;
  const isBadCall = error instanceof OptionError || syscall !== undefined;
  const isKnown = isBadCall || error instanceof CommandError || error instanceof EvaluationError;
  const lead = syscall === 'write' ? 'cannot write the output: ' : isKnown ? '' : 'internal error: ';
  process.stderr.write(`narrowcast: ${lead}${message}\n`);
  if (!isKnown && process.env.NARROWCAST_DEBUG) process.stderr.write(`${stack}\n`);
  process.exitCode = error instanceof CommandError ? error.status : isBadCall ? EXIT.badCall : EXIT.badInput;
}

/** A first word that is no option is a command, and a file in its place is told which commands take it. */
function createProgram([first]: readonly string[]): Command {
  const program = new Command(name).description(description).version(version).exitOverride();
  const hasCommand = first !== undefined && !/^-./.test(first);
  for (const command of COMMANDS) {
    program.addCommand(command.copyInheritedSettings(program), { isDefault: !hasCommand && command === serveCommand });
  }
  const isKnown = first === 'help' || COMMANDS.some((command) => command.name() === first);
  if (!hasCommand || isKnown || !(/[./]|^-$/.test(first) || existsSync(first))) return program;
  const takers = /\.(?:npy|npz|safetensors|gguf|csv|bin)\b/i.test(first) ? ['compare'] : ['check', 'run'];
  throw new CommandError(
    `a command comes before the file, as in ${takers.map((taker) => `${name} ${taker} ${first}`).join(' or ')}`,
  );
}

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that stops early, such as `head`, is no fault.
    if (error.code === 'EPIPE') return;
    if (stream === process.stdout) report(error);
    process.exit(EXIT.badCall);
  });
}

try {
  const words = process.argv.slice(2).map((word) => (isOptFlag(word) ? word.replace(/^--?/, '--') : word));
  await createProgram(words).parseAsync(words, { from: 'user' });
} catch (error) {
  report(error);
}
