import { capturedValues, declareConstantOp } from '../ir';
import type { Attribute, Operation, Shape, Type, Value } from '../ir';
import type { Reader, Tensor } from '../tensor';
import type { AttributeKind } from './attribute-kinds';
import type { Check } from './check';
import type { TypeConstraint } from './constraints';
import type { ControlFlow, LayerForm, RealMeaning, Remark, Source } from './dataflow';
import type { Accuracy, Evaluation } from './evaluation';
import type { Rules } from './rules';
import type { Sample, SampleOperand } from './sample';
import type { InputSuggestion } from './suggestions';
import type { Syntax } from './syntax';
import type { TargetNeeds } from './target';
import { elementwise } from './traits';

export interface ValueSpec {
  readonly name: string;
  readonly type: TypeConstraint;
  /** `operand-groups.ts` says how several variadic operands are told apart. */
  readonly variadic?: true;
  /** For a variadic one: it is one value or none. */
  readonly optional?: true;
  /** For a sequence syntax that does not write this type: the value whose type gives it. */
  readonly typeFrom?: { readonly value: string; readonly derive?: (type: Type) => Type };
  /** What to generate when this operand is a function argument. */
  readonly suggest?: InputSuggestion;
  /** For a shape operand that a pasted fragment lacks: sizes that take the first operand's shape to the result's. */
  readonly fitting?: (input: Shape, result: Shape) => readonly number[];
  /** If the op multiplies by this operand: how many such products one result element adds. It scales stand-in weights. */
  readonly fanIn?: (shape: Shape) => number;
}

export interface AttributeSpec {
  readonly name: string;
  readonly kind: AttributeKind;
  readonly optional?: true;
  /** Makes it optional too. The custom form leaves out an attribute that has this value. */
  readonly default?: Attribute;
  /** For an attribute that only some releases have. */
  readonly when?: (rules: Rules) => boolean;
}

export interface RegionSpec {
  readonly name: string;
  readonly singleBlock?: true;
  /** Only the last may be. */
  readonly variadic?: true;
  /** The op that ends the region, which the custom form leaves out where it has no operands. */
  readonly implicitTerminator?: string;
}

/** The text of an output, in pieces, so that no more of it is made than is kept. */
export type Printer = (operands: readonly Tensor[]) => Iterable<string>;

export interface Lanewise {
  /** The positions of the operands that are not matched with the result, but read whole for each element. */
  readonly parameters?: readonly number[];
  /** Its first operand chooses one of the other two, and what is not chosen may be undefined. */
  readonly chooses?: true;
}

/** Everything about one op. */
export interface OpDefinition {
  readonly name: string;
  /** A sentence or two in our own words, for hovers and completion. */
  readonly summary: string;
  readonly operands: readonly ValueSpec[];
  readonly results: readonly ValueSpec[];
  /** In upstream's order, which is also that of the keyword clauses. */
  readonly attributes: readonly AttributeSpec[];
  readonly regions: readonly RegionSpec[];
  readonly syntax: Syntax;
  readonly terminator?: true;
  /** It is of a project built on MLIR, so `mlir-opt` and `check` do not have it. */
  readonly downstream?: true;
  /** Its regions see no outer values. */
  readonly isolated?: true;
  /** Its blocks need no terminator and their ops no order. */
  readonly graphRegions?: true;
  /** It yields a `!tosa.shape` that is known at compile time. */
  readonly shapeOperator?: true;
  /** Makes it a constant, whose value is the attribute of this name. */
  readonly constantAttribute?: string;

  /** Run in order once counts, attributes and types have passed; the first finding ends them. */
  readonly checks: readonly Check[];
  /** Run likewise after the op's regions, which is also when upstream compares inferred result types. */
  readonly checksAfterRegions: readonly Check[];
  readonly target?: TargetNeeds;

  /** Absent only for declarations and terminators, which the interpreter handles itself. */
  readonly evaluate?: (evaluation: Evaluation) => Tensor[];
  readonly accuracy: Accuracy;
  /** Its results depend on bit patterns, so a run without rounding has nothing to compare. */
  readonly readsBits?: true;
  /** The position of the operand that it takes as the scale reading says. */
  readonly scaleOperand?: number;
  /** It may call `contract`, so its results depend on the `sums` setting. */
  readonly sumsProducts?: true;
  /** Its result holds the numbers of its first operand, so what suits the result's users suits a generated argument. */
  readonly passesOn?: 'cast' | 'rearrangement';
  /** Each element of a result comes from the operands' matching elements alone. Casts and `elementwise` ops have it unsaid. */
  readonly lanewise?: Lanewise;
  /**
   * For an op that runs its body once for each element of its results: from such an element to that of each operand
   * which the body is given. Undefined where the op does more than that.
   */
  readonly pointsOf?: (evaluation: Evaluation) => readonly Reader[] | undefined;
  /** Of its first operand it reads the shape alone. */
  readonly readsShape?: true;
  /** The reasons for which it leaves the whole run undefined, and not just an element. So does an undefined last operand. */
  readonly traps?: readonly string[];
  /** Where one of its results or block arguments may come from, unchanged. The first that holds the same tensor is taken, else the last. */
  readonly sources?: (op: Operation, value: Value) => readonly Source[];
  /** Without this, an op with regions computes with them element by element, through `numerics`, as any other op does. */
  readonly control?: ControlFlow;
  /**
   * The position of the operand of which it gives a changed copy, and which may come as `Evaluation.spare`. If the op has
   * no result, the copy becomes that operand's value.
   */
  readonly updates?: number;
  /** For a terminator: it runs its region, and then hands back these values. */
  readonly handsBack?: (op: Operation) => readonly Value[];
  /** Makes it a call, of the function of this name. It is also asked of ops that did not verify. */
  readonly callee?: (op: Operation) => string | undefined;
  /** Makes it an assertion that does not stop a run. It says how the operands fail it, if they do, without their names. */
  readonly expects?: (evaluation: Evaluation) => string | undefined;
  readonly variableAccess?: 'read' | 'write';
  /** Makes it a layer, to which a plan can give formats. Undefined where this one is no sum of products. */
  readonly layer?: (op: Operation, ops: ReadonlyMap<string, OpDefinition>) => LayerForm | undefined;
  readonly remark?: Remark;
  /** For an op that may be an output: how it writes its operands, if this one is. It is also asked of ops that did not verify. */
  readonly printer?: (op: Operation) => Printer | undefined;
  /** A sentence on what its semantics rest on, shown with the results of any run that has the op. */
  readonly caveat?: string;
  /** Without this or `passesOn`, it needs whole numbers, and what it makes of quantized ones is not comparable. */
  readonly onReals?: RealMeaning;
  /** `types` is a row of the op's type key, or of its operand and result types if it has none; each has a default. */
  readonly sample?: (types: readonly string[]) => Sample;
  /** For completion: the sample's attributes and later operands for a first operand of this type, if they depend on it. */
  readonly sampleFor?: (input: { readonly text: string; readonly shape: Shape; readonly element: Type }) => {
    readonly attributes?: string;
    readonly otherOperands?: readonly SampleOperand[];
  };
}

type Defaulted = 'operands' | 'results' | 'attributes' | 'regions' | 'checks' | 'checksAfterRegions' | 'accuracy';
export type OpDescription = Omit<OpDefinition, Defaulted> & Partial<Pick<OpDefinition, Defaulted>>;

function assertSyntaxFits({ name, syntax, operands, results, attributes }: OpDefinition): void {
  if (syntax.kind !== 'sequence') return;
  const parts = syntax.elements.filter((part) => typeof part !== 'string');
  const written = parts.flatMap((part) => (part.element === 'type' ? [part.of] : []));
  const values = [...operands, ...results];
  const stray = [
    ...written.filter((value) => !values.some((spec) => spec.name === value)),
    ...values.filter((spec) => !written.includes(spec.typeFrom?.value ?? spec.name)).map((spec) => spec.name),
    ...parts.flatMap((part) =>
      part.element === 'attribute' && !attributes.some((spec) => spec.name === part.name) ? [part.name] : [],
    ),
  ];
  if (stray.length > 0) throw new Error(`the syntax of ${name} does not fit its signature: ${stray.join(', ')}`);
}

export function defineOp(description: OpDescription): OpDefinition {
  const definition: OpDefinition = {
    operands: [],
    results: [],
    attributes: [],
    regions: [],
    checks: [],
    checksAfterRegions: [],
    accuracy: 'exact',
    lanewise: description.passesOn === 'cast' || description.checks?.includes(elementwise) ? {} : undefined,
    ...description,
  };
  assertSyntaxFits(definition);
  if (definition.constantAttribute) declareConstantOp(definition.name, definition.constantAttribute);
  return definition;
}

/** A branch, a loop or a call: the interpreter runs the ops inside it one by one. */
export const runsOtherOps = (definition: OpDefinition | undefined): boolean =>
  definition?.control !== undefined || definition?.callee !== undefined;

/** The values behind `Evaluation.operands`. An op that computes with a body is also given what the body uses from outside. */
export function inputsOf(op: Operation, definition: OpDefinition | undefined): readonly Value[] {
  if (op.regions.length === 0 || definition?.control) return op.operands;
  return [...op.operands, ...new Set(op.regions.flatMap(capturedValues))];
}

export const isOptional = (spec: AttributeSpec): boolean => spec.optional === true || spec.default !== undefined;

export function attributesIn({ attributes }: OpDefinition, rules: Rules): readonly AttributeSpec[] {
  return attributes.filter((spec) => spec.when?.(rules) ?? true);
}
