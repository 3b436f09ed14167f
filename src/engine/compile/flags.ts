// The mlir-opt flags that Narrowcast understands, from a command line or a RUN line.

export interface OptFlags {
  readonly splitInputFile?: boolean;
  readonly verifyDiagnostics?: boolean;
  readonly allowUnregisteredDialect?: boolean;
  /** The options of `-tosa-attach-target`, if that pass is asked for. */
  readonly attachTarget?: string;
  /** The options of `-tosa-validate`, likewise. */
  readonly validate?: string;
}

const FLAG_READERS = new Map<string, (value: string) => OptFlags>([
  ['split-input-file', () => ({ splitInputFile: true })],
  ['verify-diagnostics', () => ({ verifyDiagnostics: true })],
  ['allow-unregistered-dialect', () => ({ allowUnregisteredDialect: true })],
  ['tosa-attach-target', (attachTarget) => ({ attachTarget })],
  ['tosa-validate', (validate) => ({ validate })],
]);

type Flag = readonly [name: string, value: string];

function flagsIn(word: string): Flag[] {
  const [, name, value = ''] = /^--?([a-z][\w-]*)(?:=(.*))?$/s.exec(word) ?? [];
  if (name !== 'pass-pipeline') return name === undefined ? [] : [[name, value]];
  const passes = [...value.matchAll(/([a-z][\w.-]*)(?:\{([^}]*)\})?\s*(\()?/g)];
  return passes.filter(([, , , opensGroup]) => !opensGroup).map(([, pass = '', options = '']) => [pass, options]);
}

export const isOptFlag = (word: string): boolean => FLAG_READERS.has(/^--?([^=]*)/.exec(word)?.[1] ?? '');

/** Options of mlir-opt itself, which change no verdict. */
const NOT_A_PASS = /^(?:mlir-.*|verify-each|verify-roundtrip|o)$/;

export function readOptFlags(words: readonly string[]): { flags: OptFlags; otherPasses: string[] } {
  const given = words.flatMap(flagsIn);
  const flags: OptFlags = {};
  for (const [name, value] of given) {
    const comesTooLate = name === 'tosa-attach-target' && flags.validate !== undefined;
    if (!comesTooLate) Object.assign(flags, FLAG_READERS.get(name)?.(value));
  }
  return {
    flags,
    otherPasses: given.map(([name]) => name).filter((name) => !FLAG_READERS.has(name) && !NOT_A_PASS.test(name)),
  };
}
