// The parts that the custom forms of cond_if and while_loop share.
import type { FunctionType, Operation, Span, Value } from '../../../ir';
import type { OpParser, OpPrinter, ValueName } from '../../../opdef';

/** `%argument = %operand`. */
interface Binding {
  readonly argument: ValueName;
  readonly operand: ValueName;
}

/** Reads `(%a = %x, ...)`, if it comes next. */
export function parseBindings(parser: OpParser): Binding[] | undefined {
  if (!parser.accept('(')) return undefined;
  const bindings: Binding[] = [];
  if (parser.accept(')')) return bindings;
  do {
    const argument = parser.argumentName();
    parser.expect('=');
    bindings.push({ argument, operand: parser.valueName() });
  } while (parser.accept(','));
  parser.expect(')', "expected ',' or ')'");
  return bindings;
}

/** Gives the op the bound operands and the signature's results. A miscount is reported at `span`. */
export function applySignature(
  parser: OpParser,
  bindings: readonly Binding[],
  { inputs, results }: FunctionType,
  span: Span,
): void {
  if (inputs.length !== bindings.length) {
    parser.fail(`expected as many input types as operands (expected ${bindings.length} got ${inputs.length})`, span);
  }
  parser.addOperands(
    bindings.map(({ operand }) => operand),
    inputs,
  );
  parser.addResults(results);
}

export function printBindings(printer: OpPrinter, op: Operation, operands: readonly Value[]): void {
  const blockArguments = op.regions[0]?.blocks[0]?.arguments ?? [];
  const bindings = operands.map(
    (operand, i) => `${printer.nameOf(blockArguments[i] ?? operand)} = ${printer.nameOf(operand)}`,
  );
  if (bindings.length > 0) printer.write(` (${bindings.join(', ')})`);
}
