// Builds MLIR from a .tosa file's graph. Values take the names of its tensors.
import { INDEX, LIMITS, createOp, elementOf, functionType, isStatic, shapeOf, tensorType, typesOf } from '../../ir';
import type { Block, LiftedConstants, OpParts, Operation, Region, Value } from '../../ir';
import { DataError, quote } from '../source';
import { Constants, attributesOf, regionNamesOf } from './attributes';
import { readGraph } from './graph';
import type { GraphBlock, GraphOperator, GraphTensor } from './graph';
import { TextBudget, damaged } from './table';

/** About the least that an op takes as text. */
const OP_LENGTH = 32;
/** These only pass a tensor to or from a variable. */
const COPIES = new Set(['identity', 'variable_read', 'variable_write']);

/** A graph may list an operator before those that give its inputs. Any other order is kept, since variables need it. */
function inDependencyOrder({ operators, tensors }: GraphBlock): GraphOperator[] {
  const producers = new Map(operators.flatMap((op) => op.outputs.map((name) => [name, op] as const)));
  const producerOf = (name: string): GraphOperator | undefined =>
    tensors.get(name)?.variableName === undefined ? producers.get(name) : undefined;
  const [entered, ordered] = [new Set<GraphOperator>(), new Set<GraphOperator>()];
  const stack = operators.toReversed();
  for (let op = stack.at(-1); op; op = stack.at(-1)) {
    if (entered.has(op)) ordered.add(stack.pop()!);
    else
      for (const name of op.inputs.toReversed()) {
        const producer = producerOf(name);
        if (!producer || ordered.has(producer)) continue;
        if (producer === op || entered.has(producer)) throw damaged(`the tensor ${quote(name)} depends on itself`);
        stack.push(producer);
      }
    entered.add(op);
  }
  return [...ordered];
}

/** Gives each name once, spelt as MLIR allows. */
class Names {
  private readonly uses = new Map<string, number>();

  take(wanted: string): string {
    const stem = wanted.replace(/[^\w$.]/g, '_').replace(/^(?![a-z_])/i, '_');
    let name = stem;
    while (this.uses.has(name)) {
      this.uses.set(stem, this.uses.get(stem)! + 1);
      name = `${stem}_${this.uses.get(stem)}`;
    }
    this.uses.set(name, 0);
    return name;
  }
}

function addRegion(op: Operation, block: Block): void {
  const region: Region = { blocks: [block], parent: op };
  block.parent = region;
  op.regions.push(region);
}

class ModuleBuilder {
  readonly budget = new TextBudget();
  readonly constants: Constants;
  readonly valueNames = new Names();
  private readonly variables = new Map<string, Operation>();
  private readonly blocksByName: ReadonlyMap<string, GraphBlock>;

  constructor(
    private readonly blocks: readonly GraphBlock[],
    keyOf: (data: Uint8Array) => string,
  ) {
    this.constants = new Constants(this.budget, keyOf);
    // An operator names a region, and means its first block. Some writers name the block itself.
    const lastFirst = blocks.toReversed();
    this.blocksByName = new Map([
      ...lastFirst.map((block) => [block.name, block] as const),
      ...lastFirst.map((block) => [block.regionName, block] as const),
    ]);
  }

  blockNamed(name: string): GraphBlock {
    const block = this.blocksByName.get(name);
    if (!block) throw damaged(`it has no region ${quote(name)}`);
    return block;
  }

  /** Each block that uses a variable lists it again. */
  declare(variable: GraphTensor, name: string): void {
    if (this.variables.has(name)) return;
    const shape = shapeOf(variable.type);
    if (!isStatic(shape)) throw damaged(`the variable ${quote(name)} has no static shape`);
    const attributes: OpParts['attributes'] = {
      sym_name: { kind: 'string', value: name },
      var_shape: {
        kind: 'elements',
        type: tensorType([shape.length], INDEX),
        codes: BigUint64Array.from(shape, BigInt),
      },
      type: { kind: 'type', type: elementOf(variable.type) },
      initial_value: variable.data.length > 0 ? this.constants.valuesOf(variable) : undefined,
    };
    this.variables.set(name, createOp('tosa.variable', { attributes }));
  }

  /** A block that no operator names is a function. */
  build(): Operation {
    const named = this.blocks.flatMap(({ operators }) => operators.flatMap(regionNamesOf));
    const nested = new Set(named.map((name) => this.blockNamed(name)));
    const names = new Names();
    const functions = this.blocks
      .filter((block) => !nested.has(block))
      .map((block) => {
        const body = new BlockBuilder(this, block).build('func.return');
        const type = functionType(typesOf(body.arguments), typesOf(body.operations.at(-1)!.operands));
        const func = createOp('func.func', {
          attributes: {
            sym_name: { kind: 'string', value: names.take(block.name || 'main') },
            function_type: { kind: 'type', type },
          },
        });
        addRegion(func, body);
        return func;
      });
    if (functions.length === 0) throw damaged('it has no main block');
    return createOp('builtin.module', { body: [...this.variables.values(), ...functions] });
  }
}

class BlockBuilder {
  private readonly block: Block = { arguments: [], operations: [], parent: undefined };
  private readonly values = new Map<string, Value>();
  private readonly depth: number;

  constructor(
    private readonly module: ModuleBuilder,
    private readonly source: GraphBlock,
    private readonly outer?: BlockBuilder,
  ) {
    this.depth = outer ? outer.depth + 1 : 0;
    if (this.depth > LIMITS.nesting) throw new DataError(`its regions are nested past the limit of ${LIMITS.nesting}`);
    module.budget.spend(source.tensors.size + source.operators.length);
  }

  build(terminator: string): Block {
    const { source, block } = this;
    for (const tensor of source.tensors.values()) {
      if (tensor.variableName !== undefined) this.module.declare(tensor, tensor.variableName);
    }
    for (const [position, name] of source.inputs.entries()) {
      const argument = { ...this.resultFor(name), span: { start: 0, end: 0 }, definingOp: undefined, position };
      block.arguments.push(argument);
      this.write(name, argument);
    }
    for (const operator of inDependencyOrder(source)) this.addOperator(operator);
    this.add(terminator, { operands: source.outputs.map((name) => this.read(name)) });
    return block;
  }

  private tensorNamed(name: string): GraphTensor {
    const tensor = this.source.tensors.get(name) ?? this.outer?.tensorNamed(name);
    if (!tensor) throw damaged(`it has no tensor ${quote(name)}`);
    return tensor;
  }

  private resultFor(name: string): Pick<Value, 'name' | 'type'> {
    const { type } = this.tensorNamed(name);
    this.module.budget.spend(name.length + type.text.length);
    return { name: `%${this.module.valueNames.take(name)}`, type };
  }

  private add(name: string, parts: OpParts): Operation {
    const op = createOp(name, parts);
    const texts = op.operands.map((value) => value.name.length + value.type.text.length);
    this.module.budget.spend(texts.reduce((sum, length) => sum + length, OP_LENGTH + 2 * this.depth));
    op.parent = this.block;
    this.block.operations.push(op);
    return op;
  }

  private addConstant(name: string): Value {
    const tensor = this.tensorNamed(name);
    const parts = { attributes: { values: this.module.constants.valuesOf(tensor) }, results: [this.resultFor(name)] };
    const [value] = this.add(tensor.type.kind === 'shape' ? 'tosa.const_shape' : 'tosa.const', parts).results;
    this.values.set(name, value!);
    return value!;
  }

  private valueNamed(name: string): Value | undefined {
    return this.values.get(name) ?? this.outer?.valueNamed(name);
  }

  /** `resultName` names what is read from a variable. */
  private read(name: string, resultName = name): Value {
    const { variableName, data } = this.tensorNamed(name);
    if (variableName !== undefined) {
      const attributes = { name: { kind: 'string', value: variableName } } as const;
      return this.add('tosa.variable_read', { attributes, results: [this.resultFor(resultName)] }).results[0]!;
    }
    const value = this.valueNamed(name) ?? (data.length > 0 ? this.addConstant(name) : undefined);
    if (!value) throw damaged(`nothing gives the tensor ${quote(name)} a value`);
    return value;
  }

  private write(name: string, value: Value): void {
    const { variableName } = this.tensorNamed(name);
    if (variableName === undefined) this.values.set(name, value);
    else
      this.add('tosa.variable_write', {
        attributes: { name: { kind: 'string', value: variableName } },
        operands: [value],
      });
  }

  private addOperator(operator: GraphOperator): void {
    const { name, inputs, outputs } = operator;
    const isVariable = (tensor: string): boolean => this.tensorNamed(tensor).variableName !== undefined;
    this.module.budget.spend(OP_LENGTH);
    if (name === 'variable') return;
    if (name === 'const' || name === 'const_shape') {
      // A variable's data is its initial value.
      for (const output of outputs) if (!isVariable(output)) this.addConstant(output);
      return;
    }
    if (COPIES.has(name) && inputs.length === 1 && outputs.length === 1 && [...inputs, ...outputs].some(isVariable))
      return this.write(outputs[0]!, this.read(inputs[0]!, outputs[0]));
    const operands = inputs.map((input) => this.read(input));
    const regions = regionNamesOf(operator).map((region) =>
      new BlockBuilder(this.module, this.module.blockNamed(region), this).build('tosa.yield'),
    );
    const attributes = attributesOf(operator, operands[0] && elementOf(operands[0].type));
    const op = this.add(`tosa.${name}`, {
      operands,
      attributes,
      results: outputs.map((output) => this.resultFor(output)),
    });
    for (const region of regions) addRegion(op, region);
    outputs.forEach((output, i) => this.write(output, op.results[i]!));
  }
}

/** The module is for printing: it holds references in place of its large constants. Throws a DataError. */
export function readTosaModule(
  file: Uint8Array,
  keyOf: (data: Uint8Array) => string,
): { module: Operation; constants: LiftedConstants } {
  const builder = new ModuleBuilder(readGraph(file), keyOf);
  return { module: builder.build(), constants: builder.constants.lifted };
}
