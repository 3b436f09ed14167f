import { childOps, dialectOf, parentOp } from '../../ir';
import type { Attribute, Block, Operation, Region, Value } from '../../ir';
import { attributesIn } from '../../opdef';
import type { OpDefinition, OpPrinter, Registry, Rules } from '../../opdef';
import { quote } from '../strings';
import { printAttribute, printEntries, printShortForm } from './attributes';
import { fitsCustomForm, printDictionary, printFunctional, printSequence, printSignature } from './custom-form';
import { printDefinitions, renumber, writtenNames } from './names';
import type { Names } from './names';
import { printResources } from './resources';

interface PrintOptions {
  readonly ops: Registry;
  readonly rules: Rules;
  /** `--mlir-print-op-generic` */
  readonly generic?: boolean;
  /** Values keep their written names. */
  readonly keepNames?: boolean;
  /** Ops keep the names in their locations. */
  readonly keepLocations?: boolean;
}

const INDENT = '  ';
const labelOf = (block: Block): string => `^bb${block.parent?.blocks.indexOf(block)}`;

class Printer {
  text = '';
  private indent = '';
  private readonly names: Names;

  /** `scope` is the op within which values are named. */
  constructor(
    scope: Operation,
    private readonly options: PrintOptions,
  ) {
    this.names = options.keepNames ? writtenNames(scope) : renumber(scope, options.ops, options.generic === true);
  }

  private nameOf(value: Value): string {
    return this.names.get(value) ?? value.name;
  }

  private operands(op: Operation): string {
    return op.operands.map((operand) => this.nameOf(operand)).join(', ');
  }

  operation(op: Operation, defaultDialect: string): void {
    const { ops, rules, generic } = this.options;
    const definition = ops.get(op.name);
    if (op.results.length > 0) this.text += `${printDefinitions(op.results.map((result) => this.nameOf(result)))} = `;
    if (generic || !definition || !fitsCustomForm(op, definition, rules)) return this.genericForm(op, definition);
    this.text += dialectOf(op.name) === defaultDialect ? op.name.slice(defaultDialect.length + 1) : op.name;
    const { syntax } = definition;
    if (syntax.kind === 'hooks') syntax.print(this.hookPrinter(op, syntax.defaultDialect ?? ''), op);
    else if (syntax.kind === 'sequence') this.text += printSequence(op, definition, syntax, this.operands(op), rules);
    else this.text += printFunctional(op, attributesIn(definition, rules), syntax, this.operands(op), rules);
  }

  private hookPrinter(op: Operation, defaultDialect: string): OpPrinter {
    return {
      rules: this.options.rules,
      write: (text) => void (this.text += text),
      nameOf: (value) => this.nameOf(value),
      attribute: (attribute) => printAttribute(attribute),
      shortForm: (attribute, { kind }) => printShortForm(attribute, kind.short),
      attributeDictionary: (omitted = [], keyword) => {
        const dictionary = printDictionary(op, omitted);
        if (dictionary) this.text += keyword ? ` ${keyword} ${dictionary}` : ` ${dictionary}`;
      },
      region: (region, { entryArguments = true, implicitTerminator } = {}) =>
        this.region(
          region,
          defaultDialect,
          entryArguments && Boolean(region.blocks[0]?.arguments.length),
          implicitTerminator,
        ),
    };
  }

  private genericForm(op: Operation, definition: OpDefinition | undefined): void {
    const specs = definition ? attributesIn(definition, this.options.rules) : [];
    const properties = specs.flatMap(({ name, default: fallback }): [string, Attribute][] => {
      const value = op.attributes.get(name) ?? fallback;
      return value ? [[name, value]] : [];
    });
    this.text += `${quote(op.name)}(${this.operands(op)})`;
    if (op.successors) this.text += `[${op.successors.map(labelOf).join(', ')}]`;
    if (properties.length > 0) this.text += ` <{${printEntries(properties)}}>`;
    op.regions.forEach((region, i) => {
      const [entry] = region.blocks;
      this.text += i === 0 ? ' (' : ', ';
      this.region(region, '', entry !== undefined && (entry.arguments.length > 0 || entry.operations.length === 0));
    });
    if (op.regions.length > 0) this.text += ')';
    const dictionary = printDictionary(
      op,
      properties.map(([name]) => name),
    );
    this.text += `${dictionary && ` ${dictionary}`} : ${printSignature(op)}`;
  }

  private region({ blocks }: Region, defaultDialect: string, labelsEntry: boolean, implicitTerminator?: string): void {
    const outer = this.indent;
    this.text += '{\n';
    this.indent += INDENT;
    blocks.forEach((block, position) => {
      if (position > 0 || labelsEntry) {
        const list = block.arguments.map((argument) => `${this.nameOf(argument)}: ${argument.type.text}`).join(', ');
        this.text += `${outer}^bb${position}${list && `(${list})`}:\n`;
      }
      for (const op of block.operations) {
        const isImplied = op.name === implicitTerminator && op === block.operations.at(-1);
        if (isImplied && op.operands.length + op.attributes.size + childOps(op).length === 0) continue;
        this.text += this.indent;
        this.operation(op, defaultDialect);
        if (this.options.keepLocations && op.location !== undefined) this.text += ` loc(${quote(op.location)})`;
        this.text += '\n';
      }
    });
    this.indent = outer;
    this.text += `${outer}}`;
  }
}

/** One op, without a final newline. Its values are numbered within the function around it. */
export function printOperation(op: Operation, options: PrintOptions): string {
  let scope = op;
  while (!options.ops.get(scope.name)?.isolated && parentOp(scope)) scope = parentOp(scope)!;
  const printer = new Printer(scope, options);
  printer.operation(op, 'builtin');
  return printer.text;
}

export function printModule(module: Operation, options: PrintOptions): string {
  return `${printOperation(module, options)}\n${printResources(module)}`;
}
