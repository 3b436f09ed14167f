import type { Attribute } from '../../ir';
import { TOSA_PROFILES, TOSA_VERSIONS } from '../../opdef';
import type { Cursor } from './cursor';
import type { DialectSymbol } from './dialect-symbol';
import { findEnum, parameterFailure, parseEnumBody } from './enums';
import { checkForeignSymbol } from './foreign';
import { quoteUnlessBare, unquote } from '../strings';

/** TOSA's attributes that no op reads. */
const CARRIED_ALONG = /^tosa\.(?:(?:unary|conv|matmul|pad)_quant|prof|ext|level|specification_version)$/;

function parseChoice(cursor: Cursor, summary: string, cases: readonly string[]): string {
  const { span, kind } = cursor;
  if (kind !== 'bare-id' && kind !== 'string-literal') {
    const help = kind === ']' ? 'MLIR prints an empty list here but cannot read one back: write [none].' : undefined;
    cursor.fail(`expected keyword for ${summary}`, span, { help });
  }
  const name = kind === 'bare-id' ? cursor.take() : unquote(cursor.take());
  if (!cases.includes(name)) {
    // Upstream lists a case that needs quotes both with and without them.
    const listed = cases.map((choice) => (quoteUnlessBare(choice) === choice ? choice : `"${choice}"${choice}`));
    cursor.fail(`expected one of [${listed.join(', ')}] for ${summary}, got: ${name}`, span);
  }
  return name;
}

function parseTarget(cursor: Cursor): Attribute {
  const field = <Result>(before: string, name: string, cppType: string, read: () => Result, after?: string): Result => {
    for (const text of [before, name, '=', ...(after ? ['['] : [])]) cursor.expect(text);
    const result = cursor.failingAlso(parameterFailure('Tosa_TargetEnv', name, cppType), read);
    if (after) cursor.expect(after);
    return result;
  };
  const names = (name: string, cppName: string, summary: string, cases: readonly string[]): string[] =>
    field(
      ',',
      name,
      `::llvm::ArrayRef<${cppName}>`,
      () =>
        cursor.at(']') && cursor.options.anySpelling ? [] : cursor.separated(() => parseChoice(cursor, summary, cases)),
      ']',
    );
  const version = field('<', 'specification_version', 'SpecificationVersion', () =>
    parseChoice(cursor, 'TOSA specification version', TOSA_VERSIONS),
  );
  const level = field(',', 'level', 'Level', () => parseChoice(cursor, 'supported TOSA levels', ['none', '8k']));
  const profiles = names('profiles', 'Profile', 'supported TOSA profiles', [
    ...TOSA_PROFILES.map(({ name }) => name),
    'none',
  ]);
  const extensions = names('extensions', 'Extension', 'supported TOSA extensions', [
    'none',
    ...cursor.rules.extensions,
  ]);
  cursor.expect('>');
  return { kind: 'target', version, level, profiles, extensions };
}

export function parseDialectAttribute(cursor: Cursor, symbol: DialectSymbol): Attribute {
  const { dialect, text } = symbol;
  const { span, text: mnemonic } = cursor;
  const name = `${dialect}.${mnemonic}`;
  const spec = findEnum(cursor.options.ops, name);
  if ((dialect !== 'tosa' && dialect !== 'arith' && !spec) || CARRIED_ALONG.test(name)) {
    checkForeignSymbol(cursor, symbol);
    return { kind: 'opaque', text };
  }
  cursor.next();
  if (name === 'tosa.target_env') return parseTarget(cursor);
  if (!spec) cursor.fail(`unknown attribute \`${mnemonic}\` in dialect \`${dialect}\``, span);
  return parseEnumBody(cursor, spec);
}
