// Ops, types and attributes of dialects that Narrowcast does not have.
import { dialectOf, isForeignType } from '../../ir';
import type { Operation, Span, Type } from '../../ir';
import { adviseOnUnknownOp, withinQuotes } from '../../opdef';
import type { Cursor } from './cursor';
import type { DialectSymbol } from './dialect-symbol';

/** The dialects that mlir-opt registers. */
export const UPSTREAM_DIALECTS = new Set(
  `acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization builtin cf complex dlti emitc func gpu index
   irdl linalg llvm math memref ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl scf shape shard smt
   sparse_tensor spirv tensor tosa transform ub vector wasmssa x86vector xegpu xevm`.split(/\s+/),
);

/** Those of which Narrowcast has every op, so that it can tell an op that does not exist. */
const COMPLETE_DIALECTS = new Set(['arith', 'builtin', 'func', 'tosa']);
const OMITTED_OPS = new Set(['func.constant', 'func.call_indirect']);

const SCOPE = 'So it cannot judge this text. narrowcast run and the page take the op as a hole, and run the rest.';
const UNREGISTERED_HELP = 'Neither MLIR nor Narrowcast has this dialect.';

/** IREE's functions, which are read as func's. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map(
  ['func', 'return', 'call'].map((stem) => [`util.${stem}`, `func.${stem}`]),
);

export const isJudged = (name: string): boolean => COMPLETE_DIALECTS.has(dialectOf(name)) && !OMITTED_OPS.has(name);

/** A transform script acts on the program and is no part of it. */
export const isScript = ({ name }: Pick<Operation, 'name'>): boolean => dialectOf(name) === 'transform';

export function noteUnjudged({ unjudged }: Cursor, name: string, span: Span): void {
  if (!unjudged.has(name)) unjudged.set(name, span);
}

/** Whether an op that the release lacks is a hole. One of a judged dialect is an error, also with a slip in the dialect's name. */
export function admitsHole(cursor: Cursor, name: string, span: Span, isGeneric: boolean): boolean {
  const { options, unjudged } = cursor;
  if (!options.holes || !/^[^.]+\../.test(name) || isJudged(name)) return false;
  const isUpstream = UPSTREAM_DIALECTS.has(dialectOf(name));
  if (unjudged.has(name) || (!isUpstream && isGeneric && options.allowUnregistered)) return true;
  const [fix] = isUpstream ? [] : (adviseOnUnknownOp(options, name, span)?.remedies ?? []);
  if (fix?.kind === 'edit' && isJudged(fix.edits[0]!.text)) return false;
  noteUnjudged(cursor, name, span);
  return true;
}

/** Narrowcast has the ops of these dialects on values, and never on memory. */
const ON_VALUES_ONLY = new Set(['affine', 'linalg', 'math', 'tensor', 'vector']);

export const isOnValuesOnly = (name: string): boolean => ON_VALUES_ONLY.has(dialectOf(name));

export const isBeyondValues = (type: Type): boolean => type.kind === 'memref' || isForeignType(type);

function refuseUnsupported(cursor: Cursor, name: string, span: Span): void {
  const dialect = dialectOf(name);
  if (!UPSTREAM_DIALECTS.has(dialect) || isJudged(name)) return;
  cursor.fail(`Narrowcast does not support '${name}' of the '${dialect}' dialect`, span, { help: SCOPE });
}

/** `name` is `written` with the default dialect, where it had none. */
export function refuseCustomOp(cursor: Cursor, written: string, name: string, span: Span): never {
  refuseUnsupported(cursor, name, span);
  const dialect = dialectOf(name);
  const advice = adviseOnUnknownOp(cursor.options, name, span);
  const tried = name === written ? '' : ` (tried '${name}' as well)`;
  if (UPSTREAM_DIALECTS.has(dialect)) cursor.fail(`custom op '${written}' is unknown${tried}`, span, advice);
  cursor.fail(`Dialect \`${dialect}' not found for custom op '${written}' ${tried}`, span, {
    help: dialect
      ? `${UNREGISTERED_HELP} Write its ops in the generic form, and give mlir-opt -allow-unregistered-dialect.`
      : undefined,
    ...advice,
  });
}

/** For an op in generic form that the release does not have. */
export function checkGenericOp(cursor: Cursor, name: string, span: Span): void {
  refuseUnsupported(cursor, name, span);
  if (UPSTREAM_DIALECTS.has(dialectOf(name)) || cursor.options.allowUnregistered) return;
  cursor.fail(
    'operation being parsed with an unregistered dialect. If this is intended, please use -allow-unregistered-dialect with the MLIR tool used',
    cursor.span,
    {
      help: `'${name}' is of the dialect '${dialectOf(name)}'. ${UNREGISTERED_HELP}`,
      ...adviseOnUnknownOp(cursor.options, name, withinQuotes(span)),
    },
  );
}

/** For a type or attribute that is only carried along. */
export function checkForeignSymbol(cursor: Cursor, { dialect, text, span }: DialectSymbol): void {
  const [sigil, isPretty] = [text[0], text[dialect.length + 1] === '.'];
  if (['arith', 'func', 'math', 'tensor'].includes(dialect)) {
    cursor.fail(`dialect '${dialect}' provides no ${sigil === '!' ? 'type' : 'attribute'} parsing hook`);
  }
  if (UPSTREAM_DIALECTS.has(dialect) || cursor.options.allowUnregistered) return;
  if (cursor.options.holes) return noteUnjudged(cursor, text.split('<')[0]!, span);
  const body = isPretty ? text.slice(dialect.length + 2) : text.slice(dialect.length + 2, -1);
  const subject = sigil === '!' ? `\`!"${dialect}"<"${body}">\` type` : `#"${dialect}"<"${body}"> : 'none' attribute`;
  cursor.fail(
    `${subject} created with unregistered dialect. If this is intended, please call allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the MLIR opt tool used`,
    { start: isPretty ? cursor.start : span.start, end: span.end },
    { help: UNREGISTERED_HELP },
  );
}
