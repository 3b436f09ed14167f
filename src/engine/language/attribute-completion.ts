import { attributesIn } from '../opdef';
import type { AttributeSpec, OpDefinition, Rules } from '../opdef';
import { attributeFacts, casesOf } from './op-facts';
import { nestingOf, tokensIn } from './parsed-text';
import type { Suggestion } from './suggestion';

/** Where in an op an attribute is being written. */
type Place = 'clause' | 'entry' | 'bare-entry';

function attributeSnippet(
  spec: AttributeSpec,
  place: Place,
  { syntax }: OpDefinition,
  rules: Rules,
): string | undefined {
  const {
    name,
    kind: { short },
  } = spec;
  const cases = casesOf(spec, rules);
  const value = cases.length > 0 ? `\${1|${cases.join()}|}` : '$1';
  if (syntax.kind === 'sequence' && place === 'clause') {
    const part = syntax.elements.find(
      (each) => typeof each !== 'string' && each.element === 'attribute' && each.name === name,
    );
    if (typeof part !== 'object' || part.element !== 'attribute') return undefined;
    return short.form === 'unit'
      ? short.keyword
      : `${part.keyword ?? ''}${short.form === 'enum' ? `<${value}>` : value}`;
  }
  if (place === 'clause')
    return short.form === 'enum'
      ? `${name}<${value}>`
      : short.form === 'integer-array'
        ? `${name}([$1])`
        : `${name}(${value})`;
  if (short.form === 'enum') return `${name} = ${place === 'bare-entry' ? value : `#${short.spec.name}<${value}>`}`;
  if (short.form === 'integer-array') return `${name} = array<${short.element.text}: $1>`;
  if (short.form === 'unit') return name;
  return 'type' in short ? `${name} = \${1:0} : ${short.type.text}` : `${name} = ${value}`;
}

/** `written` is the op from its name to the word at the cursor. Gives undefined where a type comes next. */
export function withinOp(
  written: string,
  isGenericForm: boolean,
  definition: OpDefinition,
  rules: Rules,
): Suggestion[] | undefined {
  const { syntax } = definition;
  const specs = attributesIn(definition, rules);
  const mayBeBare = syntax.kind === 'functional' && syntax.bareEnums === true && !isGenericForm;

  const [, named, sign] = /(\w+)\s*(=|\(|<)\s*(?:#[\w.]+<)?(?:\w+,\s*)*$/.exec(written) ?? [];
  const given = specs.find(
    ({ name, kind: { short } }) => name === named || (short.form === 'enum' && short.spec.name.endsWith(`.${named}`)),
  );
  if (given && !(sign === '=' && /,\s*$/.test(written))) {
    const { short } = given.kind;
    if (short.form === 'type') return undefined;
    const needsFull = short.form === 'enum' && !mayBeBare && /=\s*$/.test(written);
    return casesOf(given, rules).map((label) => ({
      kind: 'case',
      label,
      snippet: needsFull ? `#${short.spec.name}<${label}>` : undefined,
    }));
  }

  const open: string[] = [];
  for (const token of tokensIn(written, { start: 0, end: written.length })) {
    if (token.kind === ':' && open.length === 0) return undefined;
    if (nestingOf(token) > 0) open.push(token.kind);
    else if (nestingOf(token) < 0) open.pop();
  }
  if (/:\s*$/.test(written) || syntax.kind === 'hooks') return undefined;
  const isEntry = open.at(-1) === '{' && /[{,]\s*$/.test(written);
  if (!isEntry && (open.length > 0 || isGenericForm || /,\s*$/.test(written))) return [];
  const takesClauses = syntax.kind === 'sequence' || rules.keywordSpelling;
  const place = !isEntry && takesClauses ? 'clause' : mayBeBare ? 'bare-entry' : 'entry';
  return specs
    .filter(({ name }) => !new RegExp(`[ {,]${name}\\b`).test(written))
    .flatMap((spec): Suggestion[] => {
      const snippet = attributeSnippet(spec, place, definition, rules);
      if (snippet === undefined) return [];
      const braced = isEntry || takesClauses ? snippet : `{${snippet}}`;
      return [{ kind: 'attribute', label: spec.name, snippet: braced, documentation: attributeFacts(spec, rules) }];
    });
}
