// `affine_map<(d0, d1)[s0] -> (d0 + s0, d1 floordiv 2)>`
import { affineConstant, usesDimension } from '../../ir';
import type { AffineExpression, AffineMap, AffineOperator } from '../../ir';
import type { Cursor } from './cursor';

type Inputs = ReadonlyMap<string, AffineExpression>;

const DIVISIONS = ['floordiv', 'ceildiv', 'mod'] as const;

const negate = (x: AffineExpression): AffineExpression =>
  x.kind === 'constant' ? affineConstant(0 - x.value) : { kind: 'mul', left: x, right: affineConstant(-1) };

function parseOperand(cursor: Cursor, inputs: Inputs): AffineExpression {
  if (cursor.at('-') || cursor.at('(')) {
    cursor.descend();
    const isNegated = cursor.take() === '-';
    const inner = isNegated ? negate(parseOperand(cursor, inputs)) : parseSum(cursor, inputs);
    if (!isNegated) cursor.expect(')');
    cursor.depth--;
    return inner;
  }
  const { kind, text } = cursor;
  const operand = kind === 'integer-literal' ? affineConstant(Number(text)) : inputs.get(text);
  if (!operand) {
    if (kind !== 'bare-id') cursor.fail('expected a dimension, a symbol or a whole number in the affine map');
    cursor.fail(`'${text}' is neither a dimension nor a symbol of this map`);
  }
  if (operand.kind === 'constant' && !Number.isSafeInteger(operand.value))
    cursor.failLimit('this number in an affine map', '2^53');
  cursor.next();
  return operand;
}

function parseProduct(cursor: Cursor, inputs: Inputs): AffineExpression {
  const { depth } = cursor;
  let left = parseOperand(cursor, inputs);
  for (;;) {
    const { span } = cursor;
    const kind: AffineOperator | undefined = cursor.accept('*') ? 'mul' : DIVISIONS.find((word) => cursor.accept(word));
    if (!kind) break;
    // Each operator makes the tree one level deeper.
    cursor.descend();
    const right = parseOperand(cursor, inputs);
    if (usesDimension(right) && (kind !== 'mul' || usesDimension(left))) {
      const role = kind === 'mul' ? 'one factor of a product' : `the right side of ${kind}`;
      cursor.fail(`this is not affine: ${role} must be made of constants and symbols`, span);
    }
    left = kind === 'mul' && left.kind === 'constant' ? { kind, left: right, right: left } : { kind, left, right };
  }
  cursor.depth = depth;
  return left;
}

function parseSum(cursor: Cursor, inputs: Inputs): AffineExpression {
  const { depth } = cursor;
  let left = parseProduct(cursor, inputs);
  while (cursor.at('+') || cursor.at('-')) {
    cursor.descend();
    const isSubtracted = cursor.take() === '-';
    const term = parseProduct(cursor, inputs);
    left = { kind: 'add', left, right: isSubtracted ? negate(term) : term };
  }
  cursor.depth = depth;
  return left;
}

/** Reads what follows the keyword `affine_map`. */
export function parseAffineMap(cursor: Cursor): AffineMap {
  const inputs = new Map<string, AffineExpression>();
  const declare = (open: '(' | '[', kind: 'dimension' | 'symbol'): number => {
    let position = 0;
    return cursor.list(open, () => {
      if (cursor.kind !== 'bare-id') cursor.fail(`expected the name of a ${kind}`);
      if (inputs.has(cursor.text)) cursor.fail(`'${cursor.text}' is named twice in this map`);
      inputs.set(cursor.take(), { kind, position: position++ });
    }).length;
  };
  cursor.expect('<', "expected '<' after 'affine_map'");
  const dimensions = declare('(', 'dimension');
  const symbols = cursor.at('[') ? declare('[', 'symbol') : 0;
  cursor.expect('->');
  const results = cursor.list('(', () => parseSum(cursor, inputs), ' in affine map');
  cursor.expect('>');
  return { dimensions, symbols, results };
}
