// The quick fix that gives the target what an op needs, in the place that the target comes from.
import { compileDocument, runLineFlags } from '../../compile';
import type { Piece } from '../../compile';
import { touches } from '../../ir';
import type { TextEdit } from '../../ir';
import { applyEdits, pieceAt, textOf } from '../../language';
import type { ParsedText } from '../../language';
import type { Release, Target } from '../../opdef';
import { printAttribute } from '../../syntax';
import { readRunLine } from '../../syntax/lit';
import {
  DEFAULT_TARGET,
  meets,
  parseTargetOptions,
  prerequisites,
  printTargetFlags,
  requirementsOf,
  targetOfModule,
  validateModule,
} from '../../target';
import type { Alternatives, Feature, Requirement } from '../../target';
import type { ActiveTarget } from '../inspect';
import { soundPartOf } from '../validation';
import type { Fix } from './language-fixes';

function withFeature(target: Target, { kind, name }: Feature): Target {
  if (kind === 'version' || kind === 'level') return { ...target, [kind]: name };
  const list = kind === 'profile' ? 'profiles' : 'extensions';
  return { ...target, [list]: [...target[list].filter((other) => other !== 'none'), name] };
}

/** What the target lacks, taking for each condition the alternative that adds least. */
function missingFeatures(target: Target, conditions: readonly Alternatives[]): Feature[] {
  const missing: Feature[] = [];
  for (const alternatives of conditions.toSorted((a, b) => a.length - b.length)) {
    const sofar = missing.reduce(withFeature, target);
    const ways = alternatives.map((features) => features.filter((feature) => !meets(sofar, [[feature]])));
    missing.push(...(ways.toSorted((a, b) => a.length - b.length)[0] ?? []));
  }
  return missing;
}

function describeChange(features: readonly Feature[]): string {
  const named = (...kinds: Feature['kind'][]): string[] =>
    features.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name);
  const enabled = named('profile', 'extension');
  const words = [
    ...named('version').map((name) => `raise the version to ${name}`),
    ...named('level').map((name) => `set the level to ${name}`),
    ...(enabled.length > 0 ? [`enable ${enabled.join(', ')}`] : []),
  ].join(' and ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const ATTACH_OPTIONS = /(?<=tosa-attach-target)(?:="[^"]*"|='[^']*'|=[^\s"']*|\{[^}]*\}|)/;
const BEFORE_VALIDATE = /(?<=\s)(?=--?tosa-validate)/;

function runLineEdit(
  source: string,
  target: Target,
  { options }: ActiveTarget,
  release: Release,
): TextEdit | undefined {
  const runLine = readRunLine(source);
  if (!runLine) return undefined;
  const settings = printTargetFlags(target, options, release).split('"')[1]!;
  const command = textOf(source, runLine.span);
  const attach = ATTACH_OPTIONS.exec(command);
  const found = attach ?? BEFORE_VALIDATE.exec(command);
  if (!found) return undefined;
  const start = runLine.span.start + found.index;
  const own = found[0].startsWith('{') ? `{${settings}}` : `="${settings}"`;
  const edit = { span: { start, end: start + found[0].length }, text: attach ? own : `-tosa-attach-target${own} ` };
  // Shell quoting has more forms than are written here, so the result is read back.
  const written = runLineFlags(applyEdits(source, [edit])).attachTarget;
  return written === settings && 'target' in parseTargetOptions(written, release) ? edit : undefined;
}

function attributeEdit(text: ParsedText, offset: number, target: Target): TextEdit | undefined {
  const { index, module } = pieceAt(text, offset);
  const span = index.ops.get(module)?.attributes.find(({ name }) => name === 'tosa.target_env')?.valueSpan;
  return span && { span, text: printAttribute({ kind: 'target', ...target }) };
}

export function createTargetFixer(text: ParsedText, active: ActiveTarget): (offset: number, message: string) => Fix[] {
  const { source, release } = text;
  const isForAll = active.origin === 'chosen' || runLineFlags(source).attachTarget !== undefined;
  let pieces: Piece[] | undefined;
  const requirements = new Map<Piece, Requirement[]>();
  const remaining = new Map<string, ReturnType<typeof validateModule>>();

  return (offset, message) => {
    const piece = (pieces ??= compileDocument(source, release)).find(({ span }) => touches(span, offset));
    if (!piece) return [];
    const module = soundPartOf(piece);
    const own = isForAll ? undefined : targetOfModule(module);
    const present = isForAll ? active.target : (own ?? DEFAULT_TARGET);
    if (!requirements.has(piece)) requirements.set(piece, requirementsOf(module, release));
    const missing = missingFeatures(present, [
      ...present.extensions.flatMap((name) => prerequisites(name, release.rules.targetChecksProfiles)),
      ...requirements
        .get(piece)!
        .filter(({ causes }) => causes.some(({ span }) => span.start === offset))
        .map(({ alternatives }) => alternatives),
    ]);
    if (missing.length === 0) return [];

    const [target, title] = [missing.reduce(withFeature, present), describeChange(missing)];
    const key = `${piece.span.start} ${title}`;
    if (!remaining.has(key)) remaining.set(key, validateModule(module, release, target, active.options));
    if (remaining.get(key)!.some((found) => found.span.start === offset && found.message === message)) return [];

    const [place, edit] = own
      ? ['in tosa.target_env', attributeEdit(text, offset, target)]
      : ['on the RUN line', active.origin === 'chosen' ? undefined : runLineEdit(source, target, active, release)];
    return [
      edit
        ? { title: `${title} ${place}`, edits: [edit] }
        : { title, target: { kind: 'chosen', target, options: active.options } },
    ];
  };
}
