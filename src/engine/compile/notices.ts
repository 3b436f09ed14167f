// What the editor says of text that has no error, but that is not run or not judged.
import { dialectOf } from '../ir';
import type { Note } from '../ir';
import { adviseOnUnknownOp } from '../opdef';
import type { Release } from '../opdef';
import { UPSTREAM_DIALECTS, isScript } from '../syntax';
import type { Piece } from './compile';
import { describeHole } from './holes';

export interface Notice extends Note {
  readonly help?: string;
}

const MOST_NOTICES = 200;

/** In source order. What is no hole of a function gets one notice for its whole dialect. */
export function noticesOf({ holes: { byFunction, canHold }, unjudged }: Piece, release: Release): Notice[] {
  const holes = [...byFunction.values()].flat();
  const notices = holes.slice(0, MOST_NOTICES).map((hole): Notice => {
    const { name, nameSpan: span } = hole.op;
    const advice = hole.cause === 'unknown' ? adviseOnUnknownOp(release, name, span) : undefined;
    return { span, message: describeHole(hole, canHold), help: advice?.remedies && advice.help };
  });
  const told = new Set(holes.map(({ op }) => dialectOf(op.name)));
  for (const [written, span] of unjudged) {
    const name = written.replace(/^[#!]/, '');
    const dialect = dialectOf(name) || name;
    if (told.has(dialect)) continue;
    told.add(dialect);
    if (isScript({ name })) notices.push({ span, message: 'This transform script is passed over' });
    else if (UPSTREAM_DIALECTS.has(dialect)) notices.push({ span, message: `'${written}' is passed over` });
    else notices.push({ span, message: `mlir-opt has no dialect '${dialect}', so '${written}' is not judged` });
  }
  return notices.sort((a, b) => a.span.start - b.span.start);
}
