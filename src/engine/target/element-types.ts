// The element types that TOSA knows at all.
import { MX_BLOCK_SIZE } from '../formats';
import { elementOf, findAttribute, quoted, typesOf } from '../ir';
import type { Operation, Type } from '../ir';
import { firstFinding } from '../opdef';
import type { Finding, TargetContext } from '../opdef';

/** The legal types that are no plain integers, with their names in messages. */
const MESSAGE_NAMES = new Map([
  ['f32', 'f32'],
  ['f16', 'f16'],
  ['bf16', 'bf16'],
  ['f8E4M3FN', 'fp8e4m3'],
  ['f8E5M2', 'fp8e5m2'],
  ['f6E2M3FN', 'fp6e2m3'],
  ['f6E3M2FN', 'fp6e3m2'],
  ['f4E2M1FN', 'fp4e2m1'],
  ['f8E8M0FNU', 'fp8e8m0'],
  ['!tosa.mxint8', 'mxint8'],
]);

const SIGNLESS = ['i1', 'i4', 'i8', 'i16', 'i32', 'i48', 'i64'];
const UNSIGNED = ['ui8', 'ui16', 'ui32'];

/** How a support table spells a type. Signedness makes no difference there. */
export function tableName(type: Type): string {
  if (type.kind === 'integer') return `i${type.width}`;
  return type.kind === 'mxint8' ? '!tosa.mxint8' : type.text;
}

/** How upstream's messages spell a type of a support table. It calls any that it does not know mxint8. */
export function messageName(name: string): string {
  if (/^i\d+$/.test(name)) return name;
  const valueType = /^!tosa\.block_scaled<.*:(.*)>$/.exec(name)?.[1];
  return valueType ? `bs${MX_BLOCK_SIZE}_fp8e8m0_${messageName(valueType)}` : (MESSAGE_NAMES.get(name) ?? 'mxint8');
}

/** The narrowest legal integer type with so many bits. */
const holding = (width: number): string => SIGNLESS.find((name) => Number(name.slice(1)) >= width) ?? SIGNLESS.at(-1)!;

function whyIllegal(element: Type): string {
  if (element.kind === 'quantized') {
    return `TOSA has no quantized types: use ${holding(element.storageType.width)}, and pass the zero point as an operand.`;
  }
  if (element.kind === 'integer' && element.signedness !== 'signless') {
    return `TOSA integers are signless: write ${holding(element.width)}. Only rescale reads or writes unsigned values, by its attributes.`;
  }
  if (element.kind === 'float') {
    return `No target has this type. TOSA's floats are ${[...MESSAGE_NAMES.keys()].slice(0, -1).join(', ')}.`;
  }
  return `No target has this type. TOSA's integers are ${SIGNLESS.join(', ')}.`;
}

export function illegalElement(type: Type, allowUnsigned: boolean): Finding {
  const element = elementOf(type);
  const { kind, text } = element;
  if (kind === 'shape' || kind === 'block-scaled' || kind === 'mxint8' || MESSAGE_NAMES.has(text)) return undefined;
  if (SIGNLESS.includes(text) || (allowUnsigned && UNSIGNED.includes(text))) return undefined;
  return { message: `is not profile-aligned: element type ${quoted(element)} is not legal`, help: whyIllegal(element) };
}

export function elementTypeFault(op: Operation, { rules, options }: TargetContext): Finding {
  const declared = op.name === 'tosa.variable' && rules.checksVariableElementType && findAttribute(op, 'type', 'type');
  const types = declared ? [declared.type] : typesOf([...op.operands, ...op.results]);
  return firstFinding(types, (type) => illegalElement(type, !options.strict && op.name === 'tosa.rescale'));
}
