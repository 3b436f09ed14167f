// A custom form described by one string, much as in MLIR's declarative assembly format.
//
//   $name                 operands with commas between, an attribute in its short form, or a region
//   type($name)           the types of those operands or results
//   types($name)          the same in parentheses, which one type may go without
//   mixed($name, $static) numbers and operands with commas between; the attribute has DYNAMIC for each operand
//   attr-dict             the other attributes in braces; attr-dict-with-keyword puts `attributes` first
//   {...}                 optional: read if its first part comes next, printed if it has something to say
//   @name                 a `Directive`
//
// Anything else is punctuation or a keyword. Spaces are printed as they are written.
import { DYNAMIC, I64, printI64, printResultTypes, printTypes, typesOf } from '../ir';
import type { Operation, Type, Value } from '../ir';
import type { AttributeSpec, OpDefinition } from './definition';
import { ensureTerminator, printNames } from './hooks';
import type { OpParser, OpPrinter, ValueName } from './hooks';

/** What has been read of an op, by the names of its operands and results. */
export interface Form {
  readonly operands: Map<string, readonly ValueName[]>;
  readonly types: Map<string, readonly Type[]>;
}

/** A part of a form that is read and written by hand. It writes its own leading space. */
export interface Directive {
  readonly parse: (parser: OpParser, form: Form) => void;
  readonly print: (printer: OpPrinter, op: Operation) => void;
  /** The attributes that it writes, which the braces then leave out. */
  readonly spells?: readonly string[];
}

export interface FormatContext extends Pick<OpDefinition, 'name' | 'operands' | 'results' | 'attributes' | 'regions'> {
  readonly directives: Readonly<Record<string, Directive>>;
  readonly valuesOf: (op: Operation, name: string) => readonly Value[];
  /** Attributes that are never printed. */
  readonly hidden: readonly string[];
}

interface Part extends Omit<Directive, 'spells'> {
  /** Whether it comes next. Only a part that can tell may begin an optional group. */
  readonly isNext?: (parser: OpParser) => boolean;
  /** Whether the op has anything for it to say. */
  readonly isSaid?: (op: Operation, printer: OpPrinter) => boolean;
  /** Called in place of `parse` where its optional group is left out. */
  readonly skip?: (parser: OpParser) => void;
}

const TOKEN = /(\s*)(?:(types?|mixed)\(\$(\w+)(?:, \$(\w+))?\)|([$@])(\w+)|(attr-dict[\w-]*|->|\w+|\S))/g;
const CLOSERS = [')', ']', '>'];

function hasDefault(op: Operation, spec: AttributeSpec, printer: OpPrinter): boolean {
  const given = op.attributes.get(spec.name);
  return Boolean(given && spec.default && printer.attribute(given) === printer.attribute(spec.default));
}

/** Reads `%a, 4, %b`, which may be empty before a closing bracket. Each operand leaves DYNAMIC among the numbers. */
export function parseMixedList(parser: OpParser): { names: ValueName[]; numbers: number[] } {
  const [names, numbers]: [ValueName[], number[]] = [[], []];
  if (CLOSERS.some((closer) => parser.at(closer))) return { names, numbers };
  do {
    const isOperand = parser.atValueName();
    if (isOperand) names.push(parser.valueName());
    numbers.push(isOperand ? DYNAMIC : parser.integer());
  } while (parser.accept(','));
  return { names, numbers };
}

export function printMixedList(printer: OpPrinter, numbers: readonly number[], values: readonly Value[]): string {
  let next = 0;
  return numbers.map((x) => (x === DYNAMIC ? printer.nameOf(values[next++]!) : printI64(x))).join(', ');
}

/** Reads one type, or any number in parentheses. */
export function parseTypeList(parser: OpParser): Type[] {
  if (!parser.accept('(')) return [parser.type()];
  const types = parser.at(')') ? [] : parser.types();
  parser.expect(')');
  return types;
}

class FormatCompiler {
  private readonly tokens: RegExpExecArray[];
  private readonly spelled: string[];

  constructor(
    format: string,
    private readonly context: FormatContext,
  ) {
    this.tokens = [...(format.startsWith('(') ? format : ` ${format}`).matchAll(TOKEN)];
    this.spelled = [...context.hidden];
  }

  /** The parts up to the end of the group. `space` stands before the first. */
  sequence(space = ''): Part[] {
    const parts: Part[] = [];
    for (let token = this.tokens.shift(); token && token[7] !== '}'; token = this.tokens.shift()) {
      const [, before, call, name, second, sigil, variable, word] = token;
      const gap = before || (parts.length === 0 && space) ? ' ' : '';
      if (call === 'mixed') parts.push(this.mixed(gap, name!, second!));
      else if (call) parts.push(this.types(gap, name!, call === 'types'));
      else if (sigil === '@') parts.push(this.directive(variable!));
      else if (sigil) parts.push(this.variable(gap, variable!));
      else if (word === '{') parts.push(optionalGroup(this.sequence(gap)));
      else parts.push(word!.startsWith('attr-dict') ? this.dictionary(word !== 'attr-dict') : literal(gap, word!));
    }
    return parts;
  }

  private lacks(name: string): never {
    throw new Error(`the format of ${this.context.name} names '${name}', which the op does not have`);
  }

  private directive(name: string): Part {
    const directive = this.context.directives[name] ?? this.lacks(name);
    this.spelled.push(...(directive.spells ?? []));
    return directive;
  }

  private variable(gap: string, name: string): Part {
    const { operands, attributes, regions, valuesOf } = this.context;
    const attribute = attributes.find((spec) => spec.name === name);
    if (attribute) return this.attribute(gap, attribute);
    const region = regions.findIndex((spec) => spec.name === name);
    if (region >= 0) return this.region(gap, region);
    const { variadic, optional } = operands.find((spec) => spec.name === name) ?? this.lacks(name);
    return {
      isNext: (parser) => parser.atValueName(),
      isSaid: (op) => valuesOf(op, name).length > 0,
      parse: (parser, form) =>
        void form.operands.set(name, variadic && !optional ? parser.valueNames() : [parser.valueName()]),
      print: (printer, op) => printer.write(gap + printNames(printer, valuesOf(op, name))),
    };
  }

  private attribute(gap: string, spec: AttributeSpec): Part {
    this.spelled.push(spec.name);
    return {
      isNext: (parser) => parser.atShortForm(spec),
      isSaid: (op, printer) => op.attributes.has(spec.name) && !hasDefault(op, spec, printer),
      parse: (parser) => parser.setAttribute(spec.name, parser.shortForm(spec)),
      print: (printer, op) =>
        printer.write(gap + printer.shortForm(op.attributes.get(spec.name) ?? spec.default!, spec)),
    };
  }

  private region(gap: string, position: number): Part {
    const { implicitTerminator } = this.context.regions[position]!;
    return {
      isNext: (parser) => parser.at('{'),
      isSaid: (op) => op.regions[position]!.blocks.length > 0,
      skip: (parser) => parser.emptyRegion(),
      parse(parser) {
        const region = parser.region();
        if (implicitTerminator) ensureTerminator(parser, region, implicitTerminator);
      },
      print(printer, op) {
        printer.write(gap);
        printer.region(op.regions[position]!, { implicitTerminator });
      },
    };
  }

  private types(gap: string, name: string, parenthesized: boolean): Part {
    const { operands, results, valuesOf } = this.context;
    const { variadic, optional } = [...operands, ...results].find((spec) => spec.name === name) ?? this.lacks(name);
    return {
      isSaid: (op) => valuesOf(op, name).length > 0,
      parse(parser, form) {
        if (parenthesized) form.types.set(name, parseTypeList(parser));
        else if (form.operands.get(name)?.length === 0) form.types.set(name, []);
        else form.types.set(name, variadic && !optional ? parser.types() : [parser.type()]);
      },
      print: (printer, op) =>
        printer.write(gap + (parenthesized ? printResultTypes : printTypes)(typesOf(valuesOf(op, name)))),
    };
  }

  private mixed(gap: string, name: string, attribute: string): Part {
    this.spelled.push(attribute);
    const numbersOf = ({ attributes }: Operation): readonly number[] => {
      const given = attributes.get(attribute);
      return given?.kind === 'dense-array' ? given.values : [];
    };
    return {
      isSaid: (op) => numbersOf(op).length > 0,
      parse(parser, form) {
        const { names, numbers } = parseMixedList(parser);
        form.operands.set(name, names);
        parser.setAttribute(attribute, { kind: 'dense-array', element: I64, values: numbers });
      },
      print: (printer, op) =>
        printer.write(gap + printMixedList(printer, numbersOf(op), this.context.valuesOf(op, name))),
    };
  }

  private dictionary(hasKeyword: boolean): Part {
    return {
      parse(parser) {
        if (!hasKeyword || parser.accept('attributes')) parser.attributeDictionary();
      },
      print: (printer, op) => {
        const defaulted = this.context.attributes.filter((spec) => hasDefault(op, spec, printer));
        const omitted = [...this.spelled, ...defaulted.map(({ name }) => name)];
        printer.attributeDictionary(omitted, hasKeyword ? 'attributes' : undefined);
      },
    };
  }
}

const literal = (gap: string, text: string): Part => ({
  isNext: (parser) => parser.at(text),
  parse: (parser) => parser.expect(text),
  print: (printer) => printer.write(gap + text),
});

function optionalGroup(parts: readonly Part[]): Part {
  const isSaid: Part['isSaid'] = (op, printer) => parts.some((part) => part.isSaid?.(op, printer));
  const skip: Part['skip'] = (parser) => parts.forEach((part) => part.skip?.(parser));
  return {
    isSaid,
    skip,
    parse(parser, form) {
      if (parts[0]!.isNext!(parser)) for (const part of parts) part.parse(parser, form);
      else skip(parser);
    },
    print(printer, op) {
      if (isSaid(op, printer)) for (const part of parts) part.print(printer, op);
    },
  };
}

/** The whole format as one directive. */
export function compileFormat(format: string, context: FormatContext): Directive {
  const parts = new FormatCompiler(format, context).sequence();
  return {
    parse: (parser, form) => parts.forEach((part) => part.parse(parser, form)),
    print: (printer, op) => parts.forEach((part) => part.print(printer, op)),
  };
}
