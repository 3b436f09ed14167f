// A mutant is a valid program with one thing changed.
import type { Sample, SampleOperand } from '../../src/engine/opdef';
import type { Dice } from './dice';
import { FORMS, programOf, reprint } from './originals';
import type { OpOriginal } from './originals';
import { ATTRIBUTES_OF_EVERY_KIND, changeAttributeValue, changeNumber, entriesOf, mangleToken } from './text-changes';
import { TYPE_CHANGES } from './type-changes';
import type { TypeChange } from './type-changes';

export interface Mutant {
  readonly source: string;
  readonly change: string;
}

type Change<Subject> = (subject: Subject, dice: Dice) => Subject;

/** Replaces one item with any number of others. */
function changeOne<Item>(items: readonly Item[], dice: Dice, change: (item: Item) => Item[]): Item[] {
  const chosen = dice.below(items.length);
  return items.flatMap((item, i) => (i === chosen ? change(item) : [item]));
}

const ofOperand =
  (change: (operand: SampleOperand, dice: Dice) => SampleOperand[]): Change<Sample> =>
  (sample, dice) => ({ ...sample, operands: changeOne(sample.operands, dice, (operand) => change(operand, dice)) });

const ofAttribute =
  (change: (entry: string, dice: Dice) => string[]): Change<Sample> =>
  (sample, dice) => ({
    ...sample,
    attributes: changeOne(entriesOf(sample.attributes ?? ''), dice, (entry) => change(entry, dice)).join(', '),
  });

const retypeOperand = (change: TypeChange): Change<Sample> =>
  ofOperand((operand, dice) => [
    typeof operand === 'string' ? change(operand, dice) : { ...operand, type: change(operand.type, dice) },
  ]);

const retypeResult =
  (change: TypeChange): Change<Sample> =>
  (sample, dice) => ({ ...sample, results: changeOne(sample.results, dice, (type) => [change(type, dice)]) });

const forEachTypeChange = <Subject>(
  place: string,
  apply: (change: TypeChange) => Change<Subject>,
): Record<string, Change<Subject>> =>
  Object.fromEntries(Object.entries(TYPE_CHANGES).map(([name, change]) => [`${name} of ${place}`, apply(change)]));

/** These keep a value's definition and uses in step, so that the op's own rules get to judge it. */
const SAMPLE_CHANGES: Record<string, Change<Sample>> = {
  ...forEachTypeChange('an operand', retypeOperand),
  ...forEachTypeChange('a result', retypeResult),
  'attribute value': ofAttribute((entry, dice) => [changeAttributeValue(entry, dice)]),
  'attribute kind': ofAttribute((entry, dice) => [entry.replace(/= .*/, `= ${dice.pick(ATTRIBUTES_OF_EVERY_KIND)}`)]),
  'dropped attribute': ofAttribute(() => []),
  'dropped operand': ofOperand(() => []),
  "constant's value": ofOperand((operand, dice) => {
    if (typeof operand === 'string') return [operand];
    const constant = JSON.parse(changeNumber(JSON.stringify(operand.constant), dice)) as number | number[];
    return [{ ...operand, constant }];
  }),
  'constant made an argument': ofOperand((operand) => [typeof operand === 'string' ? operand : operand.type]),
};

const TYPE = /tensor<(?:[^<>]|<[^<>]*>)*>|(?<![\w<:])(?<!dense<[^>]*> : )(?:i\d+|b?f\d\w*|index)\b/g;
const anyTypeChange: TypeChange = (type, dice) => dice.pick(Object.values(TYPE_CHANGES))(type, dice);

const TEXT_CHANGES: Record<string, Change<string>> = {
  ...forEachTypeChange<string>(
    'a type throughout',
    (change) => (text, dice) => dice.replace(text, TYPE, (type) => change(type, dice), true),
  ),
  'attribute value': (text, dice) => dice.replace(text, /\{\w+ = .*\}/g, (found) => changeAttributeValue(found, dice)),
  'return type': (text, dice) =>
    dice.replace(text, /(?<=func\.func .*-> ).*(?= \{$)|(?<=function_type = .*-> ).*(?=, sym_name)/gm, (results) =>
      dice.replace(results, TYPE, (type) => anyTypeChange(type, dice)),
    ),
  'mangled token': mangleToken,
};

function mutateText(source: string, dice: Dice): Mutant {
  const [change, apply] = dice.pick(Object.entries(TEXT_CHANGES));
  const mutated = apply(source, dice);
  return mutated === source ? mutateText(source, dice) : { source: mutated, change };
}

export function mutateOp(original: OpOriginal, dice: Dice): Mutant {
  const form = dice.pick(FORMS);
  if (dice.below(3) === 0) return mutateText(reprint(programOf(original), form), dice);
  const [change, apply] = dice.pick(Object.entries(SAMPLE_CHANGES));
  const mutated = programOf({ ...original, sample: apply(original.sample, dice) });
  if (mutated === programOf(original)) return mutateOp(original, dice);
  // A sample is written in generic form, so only the custom form passes through our printer.
  return { source: form === 'custom' ? reprint(mutated, form) : mutated, change };
}

export function mutateProgram(source: string, dice: Dice): Mutant {
  return mutateText(dice.below(3) === 0 ? reprint(source, 'generic') : source, dice);
}
