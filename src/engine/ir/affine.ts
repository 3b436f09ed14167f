// Affine expressions and maps.

export type AffineOperator = 'add' | 'mul' | 'mod' | 'floordiv' | 'ceildiv';

/** As in MLIR, `a - b` is `a + b * -1`. */
export type AffineExpression =
  | { readonly kind: 'dimension' | 'symbol'; readonly position: number }
  | { readonly kind: 'constant'; readonly value: number }
  | { readonly kind: AffineOperator; readonly left: AffineExpression; readonly right: AffineExpression };

/** Its inputs are its dimensions and then its symbols. */
export interface AffineMap {
  readonly dimensions: number;
  readonly symbols: number;
  readonly results: readonly AffineExpression[];
}

export const affineDimension = (position: number): AffineExpression => ({ kind: 'dimension', position });
export const affineConstant = (value: number): AffineExpression => ({ kind: 'constant', value });

/** The map that picks these of its dimensions. */
export const projectionMap = (dimensions: number, picked: readonly number[]): AffineMap => ({
  dimensions,
  symbols: 0,
  results: picked.map(affineDimension),
});

export const identityMap = (rank: number): AffineMap => projectionMap(rank, [...Array(rank).keys()]);

/** The dimension that each result is, if each is a plain one. */
export function pickedDimensions({ results }: AffineMap): number[] | undefined {
  const picked = results.flatMap((result) => (result.kind === 'dimension' ? result.position : []));
  return picked.length === results.length ? picked : undefined;
}

const modulo = (a: number, b: number): number => (a % b < 0 ? (a % b) + b : a % b);

// MLIR defines the three divisions for a positive divisor alone.
const OPERATORS: Readonly<Record<AffineOperator, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  mul: (a, b) => a * b,
  mod: (a, b) => (b > 0 ? modulo(a, b) : NaN),
  floordiv: (a, b) => (b > 0 ? (a - (a % b)) / b - Number(a % b < 0) : NaN),
  ceildiv: (a, b) => (b > 0 ? (a - (a % b)) / b + Number(a % b > 0) : NaN),
};

/** NaN where a divisor is not positive, or a step is 2^53 or more in magnitude. */
export function evaluateAffine(
  expression: AffineExpression,
  dimensions: ArrayLike<number>,
  symbols: ArrayLike<number> = [],
): number {
  if ('position' in expression) return (expression.kind === 'dimension' ? dimensions : symbols)[expression.position]!;
  if (expression.kind === 'constant') return expression.value;
  const { kind, left, right } = expression;
  const value = OPERATORS[kind](evaluateAffine(left, dimensions, symbols), evaluateAffine(right, dimensions, symbols));
  // Adding zero turns -0 into 0.
  return Number.isSafeInteger(value) ? value + 0 : NaN;
}

export function applyAffineMap({ dimensions, results }: AffineMap, inputs: readonly number[]): number[] {
  const symbols = inputs.slice(dimensions);
  return results.map((result) => evaluateAffine(result, inputs, symbols));
}

export function usesDimension(expression: AffineExpression): boolean {
  if ('left' in expression) return usesDimension(expression.left) || usesDimension(expression.right);
  return expression.kind === 'dimension';
}

/** `constant` plus each dimension times its coefficient. */
export interface LinearForm {
  readonly coefficients: readonly number[];
  readonly constant: number;
}

/** Undefined for an expression that has a symbol, or divides a dimension. */
export function linearForm(expression: AffineExpression, dimensions: number): LinearForm | undefined {
  const unit = (position: number): number[] => Array.from({ length: dimensions }, (_, i) => Number(i === position));
  if (!('left' in expression)) {
    if (expression.kind === 'constant') return { coefficients: unit(-1), constant: expression.value };
    return expression.kind === 'dimension' ? { coefficients: unit(expression.position), constant: 0 } : undefined;
  }
  const [a, b] = [linearForm(expression.left, dimensions), linearForm(expression.right, dimensions)];
  if (!a || !b) return undefined;
  const { kind } = expression;
  const constant = OPERATORS[kind](a.constant, b.constant) + 0;
  if (!Number.isSafeInteger(constant)) return undefined;
  if (kind === 'add') return { coefficients: a.coefficients.map((x, i) => x + b.coefficients[i]!), constant };
  const [varies, variesToo] = [a, b].map(({ coefficients }) => coefficients.some((x) => x !== 0));
  if (kind === 'mul' ? varies && variesToo : varies || variesToo) return undefined;
  return { coefficients: a.coefficients.map((x, i) => x * b.constant + b.coefficients[i]! * a.constant + 0), constant };
}

const negated = (expression: AffineExpression): AffineExpression | undefined => {
  if (expression.kind === 'constant') return expression.value < 0 ? affineConstant(-expression.value) : undefined;
  if (expression.kind !== 'mul' || expression.right.kind !== 'constant') return undefined;
  const { left, right } = expression;
  if (right.value >= 0) return undefined;
  return right.value === -1 ? left : { kind: 'mul', left, right: affineConstant(-right.value) };
};

/** `binds` is the weakest kind of operation that needs no parentheses here. */
export function printAffine(expression: AffineExpression, binds: 'sum' | 'product' | 'atom' = 'sum'): string {
  if ('position' in expression) return `${expression.kind === 'dimension' ? 'd' : 's'}${expression.position}`;
  if (expression.kind === 'constant') return String(expression.value);
  const { kind, left, right } = expression;
  if (kind === 'add') {
    const subtracted = negated(right);
    const text = `${printAffine(left)} ${subtracted ? '-' : '+'} ${printAffine(subtracted ?? right, 'product')}`;
    return binds === 'sum' ? text : `(${text})`;
  }
  const text =
    negated(expression) === left
      ? `-${printAffine(left, 'atom')}`
      : `${printAffine(left, 'atom')} ${kind === 'mul' ? '*' : kind} ${printAffine(right, 'atom')}`;
  return binds === 'atom' ? `(${text})` : text;
}

export function printAffineMap({ dimensions, symbols, results }: AffineMap): string {
  const names = (letter: string, length: number): string => Array.from({ length }, (_, i) => letter + i).join(', ');
  const inputs = `(${names('d', dimensions)})${symbols > 0 ? `[${names('s', symbols)}]` : ''}`;
  return `affine_map<${inputs} -> (${results.map((result) => printAffine(result)).join(', ')})>`;
}
