import { bodyOf, functionName, functionsIn } from '../interpreter';
import { walk } from '../ir';
import type { Diagnostic, Operation } from '../ir';
import { errorIn } from './compile';
import type { Piece } from './compile';

export interface FunctionEntry {
  /** Its name, with `~2` and so on where a split file repeats it. */
  readonly id: string;
  readonly name: string;
  readonly func: Operation;
  readonly piece: Piece;
}

/** Gives each name as it is the first time, and numbered after that. */
export function createIdMaker(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name}~${count}`;
  };
}

/** The functions that have a body, or were meant to. */
export function outline(pieces: readonly Piece[]): FunctionEntry[] {
  const idOf = createIdMaker();
  return pieces.flatMap((piece) =>
    functionsIn(piece.module)
      .filter((func) => (func.damaged ? functionName(func) !== '' : bodyOf(func)))
      .map((func) => ({ id: idOf(functionName(func)), name: functionName(func), func, piece })),
  );
}

/** The function of this id; without one, the first that is sound, or else the first. */
export function chooseFunction(pieces: readonly Piece[], functionId: string | null): FunctionEntry | undefined {
  const functions = outline(pieces);
  return (
    functions.find(({ id }) => id === functionId) ??
    functions.find(({ piece, func }) => !faultOf(piece, func)) ??
    functions[0]
  );
}

/** Why an op and what it holds cannot be run or validated, if so. */
export function faultOf(piece: Piece, op: Operation): Diagnostic | undefined {
  if (piece.diagnostics.length === 0) return undefined;
  let isDamaged = false;
  walk(op, ({ damaged }) => (isDamaged ||= damaged === true));
  return errorIn(piece, op) ?? (isDamaged ? piece.diagnostics[0] : undefined);
}
