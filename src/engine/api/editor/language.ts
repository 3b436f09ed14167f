// The editor's questions about a text. Positions are lines and columns; edits are offsets into that same text.
import { compile } from '../../compile';
import type { Piece } from '../../compile';
import type { TextEdit } from '../../ir';
import {
  applyEdits,
  wrappingEdits,
  completeAt,
  explainAt,
  findCleanUp,
  formatEdits,
  mentionAt,
  parseText,
  respell,
} from '../../language';
import type { CleanUp, Completion, ParsedText, Respelling, Spelling } from '../../language';
import type { Release } from '../../opdef';
import { RELEASES } from '../../releases';
import { inferResultTypes } from '../../run';
import { LineMap } from '../../syntax/lit';
import type { Position, Range } from '../../syntax/lit';
import type { Program } from '../inspect';

export type { CleanUp, Completion, Spelling, Suggestion } from '../../language';
export type { TextEdit };

type Text = Pick<Program, 'source' | 'release'>;

let latest: { readonly text: ParsedText; readonly lines: LineMap } | undefined;

/** Most questions come in runs about one text, which is parsed once. */
export function readText({ source, release }: Text): { readonly text: ParsedText; readonly lines: LineMap } {
  if (latest?.text.source !== source || latest.text.release.id !== release)
    latest = { text: parseText(source, RELEASES[release]), lines: new LineMap(source) };
  return latest;
}

/** All of it is plain text. */
export interface Hover {
  readonly range: Range;
  /** A line of MLIR. */
  readonly heading: string;
  readonly paragraphs: readonly string[];
  /** The value that it is about, as a run's report would know it. */
  readonly value?: { readonly name: string; readonly definedAt: Position };
}

export function hover(program: Text, position: Position): Hover | undefined {
  const { text, lines } = readText(program);
  const found = explainAt(text, lines.offset(position), Object.values(RELEASES));
  if (!found) return undefined;
  const { span, heading, paragraphs, value } = found;
  return {
    range: lines.range(span),
    heading,
    paragraphs,
    value: value && { name: value.name, definedAt: lines.position(value.span.start) },
  };
}

export function definition(program: Text, position: Position): Range | undefined {
  const { text, lines } = readText(program);
  const mention = mentionAt(text, lines.offset(position));
  return mention && lines.range(mention.definition);
}

/** Each completion tries every op on the types at hand, and those seldom change. */
const compiledSamples = new Map<string, Piece>();
const MOST_SAMPLES_KEPT = 2000;

function compileSample(sample: string, release: Release): Piece {
  const key = release.id + sample;
  if (compiledSamples.size >= MOST_SAMPLES_KEPT) compiledSamples.clear();
  if (!compiledSamples.has(key)) compiledSamples.set(key, compile(sample, release, { split: false })[0]!);
  return compiledSamples.get(key)!;
}

export function complete(program: Text, position: Position): Completion {
  const { text, lines } = readText(program);
  return completeAt(text, lines.offset(position), {
    compile: (sample) => compileSample(sample, text.release),
    infer: inferResultTypes,
  });
}

export const formatText = (program: Text): TextEdit[] => formatEdits(readText(program).text);

export const respellText = (program: Text, spelling: Spelling): Respelling => respell(readText(program).text, spelling);

/** A text that parses is left alone, unless a mail archive has disarmed its `expected-error` comments. */
export function cleanUp(program: Text): CleanUp | undefined {
  const found = findCleanUp(program.source);
  if (!found || found.origins.includes('a mail archive')) return found;
  return readText(program).text.pieces.some(({ diagnostics }) => diagnostics.length > 0) ? found : undefined;
}

/** Puts a function around each stretch of ops that has none. */
export const wrapFragments = (program: Text): TextEdit[] => wrappingEdits(readText(program).text);

export interface Tidied {
  readonly source: string;
  /** What was found and mended, each a clause. Empty if the text is unchanged. */
  readonly notes: readonly string[];
}

/** Cleans a pasted text up, and then wraps its fragments. */
export function tidy({ source: pasted, release }: Text): Tidied {
  const { source = pasted, origins = [] } = cleanUp({ source: pasted, release }) ?? {};
  const edits = wrapFragments({ source, release });
  const notes = origins.length > 0 ? [`the text seems to come from ${origins.join(' and ')}`] : [];
  if (edits.length > 0) notes.push('some ops have no function around them');
  return { source: applyEdits(source, edits), notes };
}
