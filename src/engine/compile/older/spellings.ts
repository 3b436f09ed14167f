// Every spelling of LLVM 15 to 21 that today's releases refuse or misread, and what it is now. No other code knows them.
import { roundExact } from '../../formats';
import { DYNAMIC, I32, elementOf, integerType, parentOp, printInteger, shapeOf, tensorType } from '../../ir';
import type { Type } from '../../ir';
import { printAttribute } from '../../syntax';
import { dataOf, printArray, refuse } from './draft';
import type { Draft, Operand } from './draft';
import { equalizeRanks, padToOutShape, resizeByScale, resizeByStride, trimUnreached } from './geometry';

interface Spelling {
  /** What the text has, for the sentence that says why it counts as older. */
  readonly what: string;
  /** An older LLVM took it, but it could as well be a slip in today's text. */
  readonly isAmbiguous?: true;
}

/** One that stops the parser, and so is rewritten as text. */
export interface TextSpelling extends Spelling {
  /** The op's name, or the keyword, that it starts with. */
  readonly word: string;
  /** What follows the word. */
  readonly rest?: RegExp;
  /** What takes the place of both, given the groups of `rest`. */
  readonly write: (groups: readonly string[], isQuoted: boolean) => string | undefined;
}

export interface OpSpelling extends Spelling {
  readonly ops: readonly string[];
  /** How many operands the op must have for `upgrade` to be called. */
  readonly leastOperands: number;
  /** Leaves the draft alone if the op is not so spelled. */
  readonly upgrade: (draft: Draft) => void;
}

const renamed = (word: string, name: string): TextSpelling => ({
  what: word,
  word,
  write: (_, isQuoted) => (isQuoted ? `"${name}"` : name),
});

function transposedProduct(name: string, side: 'a' | 'b'): TextSpelling {
  const batch = name.includes('batch') ? 'b, ' : '';
  const maps = [side === 'a' ? 'k, m' : 'm, k', side === 'b' ? 'n, k' : 'k, n', 'm, n'].map(
    (axes) => `affine_map<(${batch}m, n, k) -> (${batch}${axes})>`,
  );
  const word = `${name}_transpose_${side}`;
  return {
    what: word,
    word,
    write: (_, isQuoted) => (isQuoted ? undefined : `${name} indexing_maps = [${maps.join(', ')}]`),
  };
}

export const TEXT_SPELLINGS: readonly TextSpelling[] = [
  renamed('tosa.div', 'tosa.intdiv'),
  renamed('tosa.int_div', 'tosa.intdiv'),
  renamed('tosa.reduce_prod', 'tosa.reduce_product'),
  renamed('tosa.variable.read', 'tosa.variable_read'),
  renamed('tosa.variable.write', 'tosa.variable_write'),
  {
    what: 'a condition without its type',
    word: 'tosa.cond_if',
    rest: /(\s+%[\w$.#-]+)(?=\s*(?:->|\{))/y,
    write: ([condition]) => `tosa.cond_if${condition} : tensor<i1>`,
  },
  // What stands around TOSA in the files of those years.
  renamed('arith.maxf', 'arith.maximumf'),
  renamed('arith.minf', 'arith.minimumf'),
  ...['linalg.matmul', 'linalg.batch_matmul'].flatMap((name) => [
    transposedProduct(name, 'a'),
    transposedProduct(name, 'b'),
  ]),
  {
    what: 'linalg.init_tensor',
    word: 'linalg.init_tensor',
    rest: /\s*\[([^[\]]*)\]/y,
    write: ([sizes]) => `tensor.empty(${sizes!.match(/%[\w$.#-]+/g)?.join(', ') ?? ''})`,
  },
  {
    what: 'tensor.expand_shape without output_shape',
    word: 'tensor.expand_shape',
    rest: /(\s+%[\w$.#-]+\s*\[[\d\s,[\]]*\])(?=\s*:\s*tensor<[^\n%]{0,200}?>\s*into\s+tensor<((?:\d+x)*)[a-z!])/y,
    write: ([head, sizes]) => `tensor.expand_shape${head} output_shape [${sizes!.split('x').slice(0, -1).join(', ')}]`,
  },
  {
    what: 'elided constants as opaque<...>',
    word: 'opaque',
    rest: /<"(?:elided_large_const|_)",\s*"0xDEADBEEF">/y,
    write: () => 'dense_resource<__elided__>',
  },
];

/** Today's parser takes this without a word, and loses it. */
export const MISREAD = /\bnan_mode\s*=\s*"/;

const tosa = (names: string): string[] => names.split(/\s+/).map((name) => `tosa.${name}`);
const I8 = integerType(8);
const CONVOLUTIONS = 'conv2d conv3d depthwise_conv2d transpose_conv2d';
const WINDOWED = 'conv2d conv3d depthwise_conv2d avg_pool2d max_pool2d';
const BROADCASTING = `add sub mul intdiv pow maximum minimum arithmetic_right_shift bitwise_and bitwise_or bitwise_xor logical_and
  logical_or logical_xor logical_left_shift logical_right_shift equal greater greater_equal select`;
const WITH_AXIS = 'argmax concat reverse reduce_all reduce_any reduce_max reduce_min reduce_product reduce_sum';
const WITH_NAN_MODE = 'argmax clamp max_pool2d maximum minimum reduce_max reduce_min';

/** Ops that are gone, each with one of today's that is written in the same form. */
export const RETIRED_OPS: ReadonlyMap<string, string> = new Map([
  ['tosa.fully_connected', 'tosa.conv2d'],
  ['tosa.reluN', 'tosa.clamp'],
]);

const spelling = (what: string, names: string, leastOperands: number, upgrade: OpSpelling['upgrade']): OpSpelling => ({
  what,
  ops: tosa(names),
  leastOperands,
  upgrade,
});

const ambiguous = (known: OpSpelling): OpSpelling => ({ ...known, isAmbiguous: true });

function rename(draft: Draft, written: string, name: string): void {
  if (draft.attribute(written) && !draft.attribute(name)) draft.replace(written, { name });
}

/** Lists that became shape operands, after the one input. */
const shapeOperands = (name: string, attributes: Readonly<Record<string, string>>): OpSpelling =>
  spelling('shapes as attributes', name, 1, (draft) => {
    const lists = Object.keys(attributes).map((attribute) => draft.integers(attribute));
    if (draft.operands.length !== 1 || lists.includes(undefined)) return;
    draft.operands.push(...Object.values(attributes).map((stem, i) => draft.shape(stem, lists[i]!)));
    draft.remove(...Object.keys(attributes));
  });

const printEnum = ({ takesBareEnums }: Draft, mnemonic: string, name: string): string =>
  takesBareEnums ? name : `#tosa.${mnemonic}<${name}>`;

const enumAsString = (names: string, attribute: string, mnemonic = attribute): OpSpelling =>
  spelling('enums as strings', names, 0, (draft) => {
    const given = draft.attribute(attribute);
    if (given?.kind === 'string' && /^[A-Z_]+$/.test(given.value))
      draft.set(attribute, printEnum(draft, mnemonic, given.value));
  });

/** Takes a zero point out of `quantization_info`, or out of an attribute of its own. */
function takeZeroPoint(draft: Draft, name: string): number {
  const [own, info] = [draft.integer(name), draft.op.attributes.get('quantization_info')];
  draft.remove(name, 'quantization_info');
  return (
    own ?? Number((info && new RegExp(String.raw`\b${name}\s*=\s*(-?\d{1,15})\b`).exec(printAttribute(info))?.[1]) ?? 0)
  );
}

/** The name of each zero point, and the operand whose elements it offsets. */
type ZeroPoints = Readonly<Record<string, number | 'result'>>;

const zeroPointsOf = (draft: Draft, zeroPoints: ZeroPoints): Operand[] =>
  Object.entries(zeroPoints).map(([name, place]) =>
    draft.vector('zero_point', [takeZeroPoint(draft, name)], draft.storageOf(place)),
  );

function zeroPointOperands(names: string, count: number, zeroPoints: ZeroPoints): OpSpelling[] {
  const give = (draft: Draft): void => {
    if (draft.operands.length === count) draft.operands.push(...zeroPointsOf(draft, zeroPoints));
  };
  const isStated = (draft: Draft): boolean =>
    ['quantization_info', ...Object.keys(zeroPoints)].some((name) => draft.attribute(name));
  return [
    spelling('quantization_info', names, count, (draft) => (isStated(draft) ? give(draft) : undefined)),
    ambiguous(spelling('no zero points', names, count, give)),
  ];
}

/** What the op summed in, as far as today's TOSA allows it. */
function accumulatorOf(draft: Draft): string {
  const [input, result] = [draft.storageOf(0), draft.storageOf('result')];
  if (input.kind !== 'float') return input.text === 'i16' && draft.name !== 'tosa.avg_pool2d' ? 'i48' : 'i32';
  if (input.width > 32) refuse(`it sums in ${input.text}, which acc_type cannot name`);
  return input.width === 8 || (input.text === 'f16' && result.text === 'f16') ? 'f16' : 'f32';
}

/** A convolution of a 1x1 image, between reshapes. */
function fullyConnected(draft: Draft): void {
  const [input, weight, bias] = draft.operands as [Operand, Operand, Operand];
  const asImage = (operand: Operand): Operand => {
    const shape = shapeOf(operand.type);
    return shape?.length === 2
      ? draft.reshaped(operand, [shape[0]!, 1, 1, shape[1]!])
      : refuse(`${operand.name} must have rank 2`);
  };
  const operands = [asImage(input), asImage(weight), bias, ...zeroPointsOf(draft, { input_zp: 0, weight_zp: 1 })];
  const [rows, columns] = [draft.shapeOf(0)![0]!, draft.shapeOf(1)![0]!];
  const [ones, zeros] = [printArray('i64', [1, 1]), printArray('i64', [0, 0, 0, 0])];
  const attributes = `acc_type = ${accumulatorOf(draft)}, dilation = ${ones}, pad = ${zeros}, stride = ${ones}`;
  const type = tensorType([rows, 1, 1, columns], elementOf(draft.typeOf('result')));
  const product = draft.compute('product', 'tosa.conv2d', operands, type, attributes);
  if (rows === DYNAMIC && columns === DYNAMIC) refuse('its result needs a reshape, which can infer only one size');
  draft.operands.splice(0, Infinity, product, draft.shape('shape', [rows, columns]));
  draft.name = 'tosa.reshape';
}

/** A bound in the type of the elements, as the lowering to linalg converted it. */
function printBound(draft: Draft, side: 'min' | 'max', element: Type): string {
  const written = draft.attribute(`${side}_${element.kind === 'float' ? 'fp' : 'int'}`);
  const isZero = !written && draft.op.name === 'tosa.reluN' && side === 'min';
  const bound = written?.kind === 'float' || written?.kind === 'integer' ? written.value : isZero ? 0 : undefined;
  if (element.kind === 'float' && element.format && bound !== undefined) {
    const { code, value } = roundExact(element.format, Number(bound));
    // A format without infinities has no bound past its largest value.
    const finite = Number.isNaN(value)
      ? roundExact(element.format, Math.sign(Number(bound)) * element.format.max)
      : { code, value };
    return printAttribute({ kind: 'float', type: element, code: finite.code, value: finite.value });
  }
  if (element.kind !== 'integer' || element.width > 64 || bound === undefined || written?.kind === 'float')
    refuse(`it has no ${side} bound for ${element.text}`);
  const range = 1n << BigInt(element.width);
  const least = element.signedness === 'unsigned' ? 0n : -range / 2n;
  return `${bound < least ? least : bound >= least + range ? least + range - 1n : bound} : ${element.text}`;
}

function clampBounds(draft: Draft): void {
  if (!draft.attribute('max_fp') && !draft.attribute('max_int')) return;
  const [min, max] = [printBound(draft, 'min', draft.storageOf(0)), printBound(draft, 'max', draft.storageOf(0))];
  draft.remove('min_fp', 'max_fp', 'min_int', 'max_int');
  draft.set('min_val', min);
  draft.set('max_val', max);
  draft.name = 'tosa.clamp';
}

function roundingMode(draft: Draft): void {
  const doubleRound = draft.integer('double_round');
  if (doubleRound === undefined) return;
  const mode = doubleRound !== 0 && draft.integer('scale32') !== 0 ? 'DOUBLE_ROUND' : 'SINGLE_ROUND';
  draft.replace('double_round', { name: 'rounding_mode', value: printEnum(draft, 'rounding_mode', mode) });
}

function rescaleOperands(draft: Draft): void {
  const [multiplier, shift] = [draft.integers('multiplier'), draft.integers('shift')];
  if (draft.operands.length === 1 && multiplier && shift) {
    draft.operands.push(draft.vector('multiplier', multiplier, draft.integer('scale32') === 0 ? integerType(16) : I32));
    draft.operands.push(draft.vector('shift', shift, I8));
    draft.remove('multiplier', 'shift');
    // The lowering went by the number of multipliers, whatever per_channel said.
    const perChannel = multiplier.length > 1 || (draft.integer('per_channel') !== 0 && draft.shapeOf(0)?.at(-1) === 1);
    if (perChannel !== (draft.integer('per_channel') !== 0)) draft.set('per_channel', String(perChannel));
  }
  if (draft.operands.length !== 3 || !draft.attribute('input_zp')) return;
  for (const [side, place] of [
    ['input', 0],
    ['output', 'result'],
  ] as const) {
    const [stored, flag] = [draft.storageOf(place), draft.integer(`${side}_unsigned`)];
    if (stored.kind !== 'integer') refuse(`its ${side} holds no integers`);
    const isUnsigned = flag === undefined ? stored.signedness === 'unsigned' : flag !== 0;
    const zeroPoint = takeZeroPoint(draft, `${side}_zp`);
    // The operand is signless, so an unsigned zero point from the upper half of the range is written as negative.
    const isUpper = isUnsigned && zeroPoint >= 2 ** (stored.width - 1) && zeroPoint < 2 ** stored.width;
    if (isUnsigned && zeroPoint < 0) refuse(`its ${side} is unsigned, but has the zero point ${zeroPoint}`);
    draft.operands.push(
      draft.vector('zero_point', [zeroPoint - (isUpper ? 2 ** stored.width : 0)], integerType(stored.width)),
    );
    if (flag === undefined) draft.set(`${side}_unsigned`, String(isUnsigned));
  }
}

function padValue(draft: Draft): void {
  const [given, element] = [draft.op.operands[2], elementOf(draft.typeOf(0))];
  if (given && draft.shapeOf(2)?.length !== 0) return;
  const [zeroPoint, data] = [takeZeroPoint(draft, 'input_zp'), given && dataOf(given)];
  if (!given) draft.operands[2] = draft.vector('pad_value', [zeroPoint], element);
  else if (!data?.codes) draft.operands[2] = draft.reshaped(given, [1]);
  else {
    const type = tensorType([1], data.type.element);
    draft.operands[2] = draft.constant(
      'pad_value',
      printAttribute({ kind: 'elements', type, codes: data.codes }),
      tensorType([1], element),
    );
  }
}

function variableAttributes(draft: Draft): void {
  const type = draft.attribute('type');
  if (draft.attribute('name')) rename(draft, 'name', 'sym_name');
  if (type?.kind !== 'type' || type.type.kind !== 'tensor' || !type.type.shape || draft.attribute('var_shape')) return;
  const sizes = type.type.shape.map((size) => printInteger(size === DYNAMIC ? -1 : size)).join(', ');
  draft.set('type', type.type.element.text);
  draft.set('var_shape', `dense<${sizes && `[${sizes}]`}> : tensor<${type.type.shape.length}xindex>`);
}

/** In the order in which they apply. */
export const OP_SPELLINGS: readonly OpSpelling[] = [
  spelling("'value' for a constant's values", 'const const_shape', 0, (draft) => rename(draft, 'value', 'values')),
  shapeOperands('reshape', { new_shape: 'shape' }),
  shapeOperands('slice', { start: 'start', size: 'size' }),
  shapeOperands('tile', { multiples: 'multiples' }),
  spelling('permutations as operands', 'transpose', 2, (draft) => {
    draft.set('perms', printArray('i32', draft.constantIntegers(1, 'permutation')));
    draft.operands.length = 1;
  }),
  spelling('padding as a tensor', 'pad', 2, (draft) => {
    if (draft.typeOf(1).kind === 'tensor')
      draft.operands[1] = draft.shape('padding', draft.constantIntegers(1, 'padding'));
  }),
  ambiguous(spelling('no pad value of rank 1', 'pad', 2, padValue)),
  spelling('lists in brackets', `${WINDOWED} transpose_conv2d`, 0, (draft) => {
    for (const name of ['pad', 'out_pad', 'stride', 'dilation', 'kernel']) {
      const values = draft.integers(name);
      if (values && draft.attribute(name)?.kind === 'array') draft.setIntegers(name, values);
    }
  }),
  spelling('out_shape', 'transpose_conv2d', 3, padToOutShape),
  ambiguous(spelling('window sizes that round down', WINDOWED, 1, trimUnreached)),
  ...zeroPointOperands(CONVOLUTIONS, 3, { input_zp: 0, weight_zp: 1 }),
  ...zeroPointOperands('matmul', 2, { a_zp: 0, b_zp: 1 }),
  ...zeroPointOperands('avg_pool2d negate', 1, { input_zp: 0, output_zp: 'result' }),
  ambiguous(
    spelling('no acc_type', `${CONVOLUTIONS} avg_pool2d`, 1, (draft) => {
      if (!draft.attribute('acc_type')) draft.set('acc_type', accumulatorOf(draft));
    }),
  ),
  spelling('tosa.fully_connected', 'fully_connected', 3, fullyConnected),
  spelling('bounds such as min_fp', 'clamp reluN', 1, clampBounds),
  ambiguous(spelling('operands of unequal ranks', BROADCASTING, 2, equalizeRanks)),
  spelling('the shift as an attribute', 'mul', 2, (draft) => {
    const shift = draft.integer('shift');
    if (shift === undefined || draft.operands.length > 2) return;
    draft.operands.push(draft.vector('shift', [shift], I8));
    draft.remove('shift');
  }),
  ambiguous(spelling('no shift', 'mul', 2, (draft) => void (draft.operands[2] ??= draft.vector('shift', [0], I8)))),
  spelling('multipliers as attributes', 'rescale', 1, rescaleOperands),
  spelling('double_round', 'rescale apply_scale', 0, roundingMode),
  spelling('output_size', 'resize', 1, resizeByStride),
  spelling('shapes as attributes', 'resize', 1, resizeByScale),
  enumAsString('resize', 'mode', 'resize_mode'),
  enumAsString('rescale apply_scale', 'rounding_mode'),
  enumAsString(WITH_NAN_MODE, 'nan_mode'),
  ambiguous(
    spelling('an axis of i64', WITH_AXIS, 0, (draft) => {
      const axis = draft.attribute('axis');
      if (axis?.kind === 'integer' && axis.type.text === 'i64') draft.set('axis', `${axis.value} : i32`);
    }),
  ),
  spelling("'identifier' for an operator's name", 'custom', 0, (draft) => {
    if (!draft.attribute('identifier')) return;
    for (const [written, name] of [
      ['config', 'domain_name'],
      ['implementation_attrs', 'implementation_attrs'],
    ] as const) {
      if (draft.attribute(written)) rename(draft, written, name);
      else draft.set(name, '""');
    }
    rename(draft, 'identifier', 'operator_name');
  }),
  spelling("'name' for a variable's symbol", 'variable', 0, variableAttributes),
  ambiguous(
    spelling('variables within functions', 'variable', 0, (draft) => {
      draft.isHoisted = parentOp(draft.op)?.name === 'func.func';
    }),
  ),
];

/** Where a text has this, what is ambiguous in it is taken for a slip. */
export const TODAYS_CONSTANT = /tosa\.const(?:_shape)?\b[^\n:]{0,16}\bvalues\b/;
