// What a .tosa file holds: blocks of operators, which name the tensors that they read and write.
import { E8M0, MX_BLOCK_SIZE } from '../../formats';
import {
  CONSTANTS_LIMIT,
  DYNAMIC,
  LIMITS,
  MOST_TOSA_FILE_BYTES,
  blockScaledTypeOf,
  formatOf,
  tensorType,
  tosaShapeType,
} from '../../ir';
import type { Type } from '../../ir';
import { elementTypeOf, findEncoding } from '../encodings';
import { DataError, quote } from '../source';
import {
  BLOCK,
  COMPATIBILITY,
  ELEMENT_TYPES,
  GRAPH,
  KNOWN_FEATURES,
  NEWEST_WRITER,
  OPERATOR,
  OPS,
  REGION,
  SHAPE,
  TENSOR,
  VERSION,
  fieldsOf,
} from './schema';
import { Table, damaged } from './table';

/** A tensor or a shape. */
export interface GraphTensor {
  readonly name: string;
  readonly type: Type;
  /** Empty unless it is a constant, or a variable with an initial value. */
  readonly data: Uint8Array;
  readonly scales?: Uint8Array;
  /** Makes it a variable. */
  readonly variableName?: string;
}

export interface GraphOperator {
  /** Without its dialect. */
  readonly name: string;
  readonly attributes: Table | undefined;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

export interface GraphBlock {
  readonly name: string;
  readonly regionName: string;
  readonly operators: readonly GraphOperator[];
  readonly tensors: ReadonlyMap<string, GraphTensor>;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

export const unknownNumber = (what: string, number: number): DataError =>
  new DataError(
    `the .tosa file has the unknown ${what} ${number}, so it is damaged or newer than tosa-tools ${NEWEST_WRITER.join('.')}`,
  );

export function elementTypeNumbered(number: number): Type {
  const encoding = findEncoding(ELEMENT_TYPES.get(number) ?? '');
  if (!encoding) throw unknownNumber('element type', number);
  return elementTypeOf(encoding.format);
}

function requireKnownVersion(graph: Table): void {
  const versionIn = (table: Table): [number, number] => [
    table.int32(VERSION.major, -1),
    table.int32(VERSION.minor, -1),
  ];
  const version = graph.table(GRAPH.version);
  if (!version) throw damaged('it has no version');
  const [major, minor] = versionIn(version);
  if (major !== 1 || (minor !== 0 && minor !== 1)) {
    const advice = major === 0 ? '; export the model again for TOSA 1.0' : '';
    throw new DataError(
      `the .tosa file is of TOSA ${major}.${minor}, and only 1.0 and the 1.1 draft can be read${advice}`,
    );
  }
  const compatibility = graph.table(GRAPH.compatibility);
  const reader = compatibility?.table(COMPATIBILITY.oldestReader);
  const [year, month] = reader ? versionIn(reader) : NEWEST_WRITER;
  const isNewer = (year - NEWEST_WRITER[0] || month - NEWEST_WRITER[1]) > 0;
  if (isNewer || (compatibility?.uint64(COMPATIBILITY.features) ?? 0n) > KNOWN_FEATURES)
    throw new DataError(`the .tosa file says that it needs a newer reader than tosa-tools ${NEWEST_WRITER.join('.')}`);
}

/** A large model keeps its data after the flatbuffer, where an offset above 1 finds it. */
function dataOf(tensor: Table, fields: Record<keyof typeof TENSOR.values, number>): Uint8Array {
  const offset = Number(tensor.uint64(fields.offset));
  return offset > 1 ? tensor.fileRange(offset, Number(tensor.uint64(fields.size))) : tensor.bytes(fields.data);
}

function shapeNamed(name: string, rank: number, data: Uint8Array): GraphTensor {
  if (rank < 0 || rank > LIMITS.shapeLength) throw damaged(`the shape ${quote(name)} has ${rank} entries`);
  return { name, type: tosaShapeType(rank), data };
}

function readTensor(tensor: Table): GraphTensor {
  const [name, sizes, data] = [tensor.string(TENSOR.name), tensor.int32s(TENSOR.shape), dataOf(tensor, TENSOR.values)];
  // The first writers of 1.0 held a shape in a tensor.
  if (ELEMENT_TYPES.get(tensor.int32(TENSOR.type)) === 'shape') return shapeNamed(name, sizes[0] ?? 0, data);
  if (sizes.length > LIMITS.dataRank || sizes.some((size) => size < -1))
    throw damaged(`the tensor ${quote(name)} has the shape ${quote(sizes.join('x'))}`);
  const shape = tensor.uint8(TENSOR.isUnranked) ? undefined : sizes.map((size) => (size < 0 ? DYNAMIC : size));
  const element = elementTypeNumbered(tensor.int32(TENSOR.type));
  const variableName = tensor.uint8(TENSOR.isVariable) ? tensor.string(TENSOR.variableName) || name : undefined;
  const [scaleType, blockShape] = [tensor.int32(TENSOR.scaleType), tensor.int32(TENSOR.blockShape)];
  if (scaleType === 0 && blockShape === 0) return { name, type: tensorType(shape, element), data, variableName };
  if (blockShape !== MX_BLOCK_SIZE) throw unknownNumber('block shape', blockShape);
  if (ELEMENT_TYPES.get(scaleType) !== E8M0.name) throw unknownNumber('scale type', scaleType);
  if (element.kind === 'integer') throw damaged(`the tensor ${quote(name)} has blocks of ${element.text}`);
  const type = tensorType(shape, blockScaledTypeOf(formatOf(element)!));
  return { name, type, data, scales: dataOf(tensor, TENSOR.scales), variableName };
}

function readOperator(operator: Table): GraphOperator {
  const number = operator.int32(OPERATOR.op);
  const name = OPS.get(number);
  if (name === undefined) throw unknownNumber('op', number);
  const attributesOf = operator.uint8(OPERATOR.attributesOf);
  const attributes =
    attributesOf === 0 || Object.keys(fieldsOf(name)).length === 0 ? undefined : operator.table(OPERATOR.attributes);
  if (attributes && attributesOf !== number) throw damaged(`a ${name} has the attributes of another op`);
  return { name, attributes, inputs: operator.strings(OPERATOR.inputs), outputs: operator.strings(OPERATOR.outputs) };
}

function readBlock(block: Table, regionName: string): GraphBlock {
  const tensors = [
    ...block.tables(BLOCK.tensors).map(readTensor),
    ...block
      .tables(BLOCK.shapes)
      .map((shape) => shapeNamed(shape.string(SHAPE.name), shape.int32(SHAPE.rank), shape.bytes(SHAPE.data))),
  ];
  return {
    name: block.string(BLOCK.name),
    regionName,
    operators: block.tables(BLOCK.operators).map(readOperator),
    tensors: new Map(tensors.map((tensor) => [tensor.name, tensor])),
    inputs: block.strings(BLOCK.inputs),
    outputs: block.strings(BLOCK.outputs),
  };
}

export function readGraph(file: Uint8Array): GraphBlock[] {
  if (file.length > MOST_TOSA_FILE_BYTES) throw new DataError(`the constants are past ${CONSTANTS_LIMIT}`);
  const graph = Table.rootOf(file, 'TOSA');
  requireKnownVersion(graph);
  return graph.tables(GRAPH.regions).flatMap((region) => {
    const name = region.string(REGION.name);
    return region.tables(REGION.blocks).map((block) => readBlock(block, name));
  });
}
