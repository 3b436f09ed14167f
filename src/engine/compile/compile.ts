// From text to verified modules.
import { LIMITS, describeModelFile, sizeRefusal, touches } from '../ir';
import type { Diagnostic, LiftedConstants, Operation, Span } from '../ir';
import type { Registry, Release } from '../opdef';
import { parseModule, printOperation } from '../syntax';
import { readRunLine, splitPieces } from '../syntax/lit';
import type { PieceSpan } from '../syntax/lit';
import { verifyModule } from '../verify';
import { readOptFlags } from './flags';
import type { OptFlags } from './flags';
import { NO_HOLES, findHoles } from './holes';
import type { Holes } from './holes';
import { isOlder, mayBeOlder, relocate, upgradeText } from './older';
import type { OlderSpelling, Upgrade } from './older';
import { describeOlder } from './older/wording';

/** The whole text, or what lies between two `// -----` lines. */
export interface Piece {
  readonly span: PieceSpan;
  readonly module: Operation;
  readonly diagnostics: readonly Diagnostic[];
  readonly holes: Holes;
  /** The ops, types and attributes that `check` would refuse, by name, with where each first stands. */
  readonly unjudged: ReadonlyMap<string, Span>;
  /** Set if it is written as an older LLVM wrote it. With `anySpelling` the piece is itself the upgraded one. */
  readonly older?: OlderSpelling & { readonly upgraded: () => Piece };
}

interface CompileOptions {
  readonly split: boolean;
  readonly allowUnregistered?: boolean;
  /** Read the spellings of every release, and older text as upgraded. */
  readonly anySpelling?: boolean;
  /** Take unknown ops as holes, which `mlir-opt` and so `check` do not. */
  readonly holes?: boolean;
  readonly constants?: LiftedConstants;
}

export const markBeyondUpstream = (diagnostic: Diagnostic): Diagnostic => ({ ...diagnostic, beyondUpstream: true });

const upstreamParts = new WeakMap<Registry, Registry>();

function upstreamPartOf(ops: Registry): Registry {
  if (!upstreamParts.has(ops)) upstreamParts.set(ops, new Map([...ops].filter(([, { downstream }]) => !downstream)));
  return upstreamParts.get(ops)!;
}

/** A test of the very errors that holes do away with. */
const EXPECTS_REFUSAL = /expected-error[^\n]{0,400}(?:unregistered dialect|not found for custom op|is unknown)/;

function compileAsWritten(
  source: string,
  span: PieceSpan,
  { ops: allOps, absentOps, rules }: Release,
  { allowUnregistered, anySpelling, constants, holes: wantsHoles }: CompileOptions,
): Piece {
  const holes = wantsHoles && !EXPECTS_REFUSAL.test(source.slice(span.start, span.end));
  const ops = holes ? allOps : upstreamPartOf(allOps);
  const parsed = parseModule(source, span, {
    ops,
    absentOps,
    rules,
    allowUnregistered,
    anySpelling,
    constants,
    holes,
    skipSpans: true,
  });
  const describe = (op: Operation): string => printOperation(op, { ops, rules, generic: true });
  const verified = verifyModule(parsed.module, { ops, absentOps, rules, describe });
  // MLIR does not verify what it could not parse.
  const diagnostics = [
    ...parsed.diagnostics,
    ...(parsed.diagnostics.length > 0 ? verified.map(markBeyondUpstream) : verified),
  ];
  const { module, unjudged } = parsed;
  return { module, span, diagnostics, unjudged, holes: holes ? findHoles(module, ops) : NO_HOLES };
}

/** The piece that an upgrade gives, with the places of the user's text. */
export function compileUpgraded(upgrade: Upgrade, span: Span, release: Release, options: CompileOptions): Piece {
  const { text, originOf, refusals } = upgrade;
  const piece = compileAsWritten(text, { start: 0, end: text.length }, release, { ...options, anySpelling: true });
  const moved = ({ start, end }: Span): Span => ({ start: originOf(start), end: originOf(end) });
  relocate(piece.module, moved);
  const refused = new Set(refusals.map((refusal) => refusal.span.start));
  // Remedies would be edits of a text that the user does not have.
  const diagnostics = piece.diagnostics
    .map(({ remedies: _remedies, notes, ...found }) => ({
      ...found,
      span: moved(found.span),
      notes: notes?.map((note) => ({ ...note, span: moved(note.span) })),
    }))
    .filter((found) => !refused.has(found.span.start));
  const unjudged = new Map(Array.from(piece.unjudged, ([name, place]) => [name, moved(place)]));
  return { ...piece, span, diagnostics: [...refusals, ...diagnostics], unjudged };
}

/** Names the upgrade in the help of one error: the first, or the first at an op that may only be a slip. */
function withUpgradeHelp(
  diagnostics: readonly Diagnostic[],
  { places, spellings, isAmbiguous }: OlderSpelling,
): Diagnostic[] {
  const first = diagnostics.find(({ span }) => !isAmbiguous || places.has(span.start));
  const help = isAmbiguous
    ? `${first?.help ?? ''} An older LLVM took this, and narrowcast upgrade rewrites it.`.trim()
    : `${describeOlder(spellings)}. narrowcast upgrade, or Upgrade in the page, rewrites it.`;
  return diagnostics.map((found) =>
    found === first ? { ...found, help, ...(!isAmbiguous && { remedies: [] }) } : found,
  );
}

function compilePiece(source: string, span: Span, release: Release, options: CompileOptions): Piece {
  const piece = compileAsWritten(source, span, release, options);
  const text = source.slice(span.start, span.end);
  // A test means the errors that it expects.
  if (!mayBeOlder(text, piece.module, piece.diagnostics) || text.includes('expected-error')) return piece;
  const upgrade = upgradeText(source, span, release);
  if (!isOlder(upgrade, text)) return piece;
  const { places, spellings, isAmbiguous } = upgrade;
  const older = { places, spellings, isAmbiguous, upgraded: () => compileUpgraded(upgrade, span, release, options) };
  if (options.anySpelling) return { ...older.upgraded(), older };
  return { ...piece, diagnostics: withUpgradeHelp(piece.diagnostics, older), older };
}

/** Why a text is not read at all. */
export function refusalOf(source: string): string | undefined {
  const refusal = describeModelFile(source) ?? sizeRefusal(source);
  if (refusal !== undefined) return refusal;
  // Read as UTF-8, its byte-order mark is two replacement characters, and every other byte is zero.
  return /^(?:\uFFFD{2})?\0?(?:[^\0]\0){3}/.test(source) ? 'the text is in UTF-16; save it as UTF-8' : undefined;
}

export function compile(source: string, release: Release, options: CompileOptions): Piece[] {
  const refuse = (message: string): Piece[] => {
    const empty = compilePiece('', { start: 0, end: 0 }, release, options);
    return [{ ...empty, diagnostics: [{ stage: 'parse', span: empty.span, message }] }];
  };
  const refusal = refusalOf(source);
  if (refusal !== undefined) return refuse(refusal);
  const spans = options.split ? splitPieces(source) : [{ start: 0, end: source.length }];
  if (!spans) return refuse(`the text is past the limit of ${LIMITS.pieces} pieces between // ----- lines`);
  const pieces: Piece[] = [];
  let errors = 0;
  for (const span of spans) {
    if (errors > LIMITS.errors) return refuse(`the pieces of the text have errors past the limit of ${LIMITS.errors}`);
    pieces.push(compilePiece(source, span, release, options));
    errors += pieces.at(-1)!.diagnostics.length;
  }
  return pieces;
}

export const runLineFlags = (source: string): OptFlags => readOptFlags(readRunLine(source)?.words ?? []).flags;

/** The editor always splits, and takes unknown ops as holes. */
export function compileDocument(
  source: string,
  release: Release,
  options: Pick<CompileOptions, 'anySpelling' | 'constants' | 'holes'> = {},
): Piece[] {
  const flags = runLineFlags(source);
  return compile(source, release, {
    split: true,
    allowUnregistered: flags.allowUnregisteredDialect,
    holes: true,
    ...options,
  });
}

const placesByPiece = new WeakMap<Piece, readonly number[]>();

/** The first parse or verify error within an op. It is asked of every function, so it searches by halves. */
export function errorIn(piece: Piece, op: Operation): Diagnostic | undefined {
  const { diagnostics } = piece;
  const startOf = (place: number): number => diagnostics[place]!.span.start;
  const places = placesByPiece.get(piece) ?? [...diagnostics.keys()].sort((a, b) => startOf(a) - startOf(b));
  placesByPiece.set(piece, places);
  let low = 0;
  for (let high = places.length; low < high;) {
    const middle = (low + high) >> 1;
    if (startOf(places[middle]!) < op.span.start) low = middle + 1;
    else high = middle;
  }
  let first = diagnostics.length;
  for (; low < places.length && touches(op.span, startOf(places[low]!)); low++) first = Math.min(first, places[low]!);
  return diagnostics[first];
}
