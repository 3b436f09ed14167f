// What an op's definition says, in words.
import { attributesIn, isOptional } from '../opdef';
import type { Accuracy, AttributeSpec, OpDefinition, Release, Rules, ValueSpec } from '../opdef';
import { printAttribute } from '../syntax';

const ACCURACY: Record<Accuracy, string> = {
  exact: 'exact, rounded at most once',
  'exact-in-order': 'each step rounded once, in our order of summation',
  'within-one-ulp': 'within one unit in the last place',
};

export function opSignature(definition: OpDefinition, rules: Rules): string {
  const list = (specs: readonly ValueSpec[]): string =>
    specs.map(({ name, variadic }) => (variadic ? `${name}...` : name)).join(', ');
  const attributes = attributesIn(definition, rules).map((spec) => spec.name + (isOptional(spec) ? '?' : ''));
  const braces = attributes.length > 0 ? ` {${attributes.join(', ')}}` : '';
  const results = definition.results.length > 0 ? ` -> ${list(definition.results)}` : '';
  return `${definition.name}(${list(definition.operands)})${braces}${results}`;
}

export function opFacts({ name, summary, accuracy, evaluate }: OpDefinition, releases: readonly Release[]): string[] {
  const having = releases.filter(({ ops }) => ops.has(name));
  const where = having.length === releases.length ? 'every release' : `only ${having.map(({ id }) => id).join(', ')}`;
  return [summary, `${evaluate ? `Accuracy: ${ACCURACY[accuracy]}. ` : ''}In ${where}.`];
}

/** The keywords that an attribute may be, if it is of such a kind. */
export function casesOf({ kind: { short } }: AttributeSpec, rules: Rules): readonly string[] {
  if (short.form === 'enum') return short.spec.cases(rules);
  if (short.form === 'numbered-keyword') return short.cases;
  return short.form === 'bool' ? ['true', 'false'] : [];
}

export function attributeFacts(spec: AttributeSpec, rules: Rules): string {
  const cases = casesOf(spec, rules);
  const fallback =
    spec.default?.kind === 'enum' ? spec.default.cases.join() : spec.default && printAttribute(spec.default);
  const need = isOptional(spec) ? `Optional${fallback ? `, ${fallback} by default` : ''}` : 'Required';
  return `${need}. ${cases.length > 0 ? `Cases: ${cases.join(', ')}` : `Takes: ${spec.kind.summary(rules)}`}.`;
}
