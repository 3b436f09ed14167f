import { findFloatFormat } from '../../../formats';
import { enumAttribute, integerAttribute } from '../../../ir';
import type { Operation } from '../../../ir';
import { boolKind, constraint, enumKind, floatOf, integerKind, signless, typeKind } from '../../../opdef';
import type { AttributeKind, AttributeSpec, EnumSpec, TypeConstraint } from '../../../opdef';

export function tosaEnum(
  mnemonic: string,
  className: string,
  summary: string,
  cases: EnumSpec['cases'],
): AttributeKind {
  return enumKind({
    name: `tosa.${mnemonic}`,
    cppName: `::mlir::tosa::${className}`,
    attributeName: `Tosa_${className}Attr`,
    summary,
    cases,
  });
}

export const AXIS: AttributeSpec = { name: 'axis', kind: integerKind(32) };

export const axisOf = (op: Operation): number => integerAttribute(op, AXIS.name);

export const NAN_MODE: AttributeSpec = {
  name: 'nan_mode',
  kind: tosaEnum('nan_mode', 'NanPropagationMode', 'Supported NaN propagation strategies', () => [
    'PROPAGATE',
    'IGNORE',
  ]),
  default: { kind: 'enum', name: 'tosa.nan_mode', cases: ['PROPAGATE'] },
};

export const ignoresNan = (op: Operation): boolean => enumAttribute(op, NAN_MODE.name) === 'IGNORE';

export const BLOCK_SIZE: AttributeSpec = {
  name: 'block_size',
  kind: tosaEnum('block_size', 'BlockSize', 'Block size for the block_scaled formats', (rules) =>
    rules.blockSizeOne ? ['BLOCK_SIZE_1', 'BLOCK_SIZE_32'] : ['BLOCK_SIZE_32'],
  ),
};

export const blockSizeOf = (op: Operation): number =>
  Number(enumAttribute(op, BLOCK_SIZE.name)?.replace('BLOCK_SIZE_', ''));

function describeAccumulator(name: string): TypeConstraint['summary'] {
  const format = findFloatFormat(name);
  return (format ? floatOf(format) : signless(Number(name.slice(1)))).summary;
}

const accumulatorType = constraint(
  (rules) => rules.accumulatorTypes.map((name) => describeAccumulator(name)(rules)).join(' or '),
  (type, rules) => rules.accumulatorTypes.includes(type.text),
);

export const ACC_TYPE: AttributeSpec = { name: 'acc_type', kind: typeKind(accumulatorType) };

/** A bool that is false unless given. */
export function flagAttribute(name: string): AttributeSpec {
  return { name, kind: boolKind, optional: true };
}
