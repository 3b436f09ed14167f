import { bodyOf, findCallee, functionName, functionsIn } from '../interpreter';
import { walk } from '../ir';
import type { Diagnostic, Operation } from '../ir';
import type { Registry } from '../opdef';
import { errorIn } from './compile';
import type { Piece } from './compile';

export interface FunctionEntry {
  /** Its name, with `~2` and so on where a split file repeats it. */
  readonly id: string;
  readonly name: string;
  /** What it is called on screen: `@f`, or `@f after cse` in a pass dump. */
  readonly label: string;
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

/** Such as "after cse". Undefined for a piece that is no pass dump. */
export function describeDump({ span: { dump } }: Piece): string | undefined {
  return dump && (dump.when === 'output' ? 'in the output' : `${dump.when} ${dump.pass}`);
}

/** The functions that have a body, or were meant to. */
export function outline(pieces: readonly Piece[]): FunctionEntry[] {
  const [idOf, numbered] = [createIdMaker(), createIdMaker()];
  const entryOf = (func: Operation, piece: Piece): FunctionEntry => {
    const [name, dump] = [functionName(func), describeDump(piece)];
    const id = idOf(name);
    const label = dump === undefined ? `@${id}` : numbered(`@${name} ${dump}`).replace(/~(\d+)$/, ' ($1)');
    return { id, name, label, func, piece };
  };
  return pieces.flatMap((piece) =>
    functionsIn(piece.module)
      .filter((func) => (func.damaged ? functionName(func) !== '' : bodyOf(func)))
      .map((func) => entryOf(func, piece)),
  );
}

/** Where test programs start: in each piece at `main`, or else at the functions that no other calls. */
export function entryPoints(functions: readonly FunctionEntry[], ops: Registry): FunctionEntry[] {
  const withMain = new Set(functions.filter(({ name }) => name === 'main').map(({ piece }) => piece));
  const called = new Set<Operation | undefined>();
  for (const { func } of functions)
    walk(func, (op) => {
      const name = ops.get(op.name)?.callee?.(op);
      const callee = name === undefined ? undefined : findCallee(op, name);
      if (callee !== func) called.add(callee);
    });
  return functions.filter(({ name, func, piece }) => (withMain.has(piece) ? name === 'main' : !called.has(func)));
}

function prints({ module }: Piece, ops: Registry): boolean {
  let isFound = false;
  walk(module, (op) => (isFound ||= ops.get(op.name)?.printer?.(op) !== undefined));
  return isFound;
}

/** The function of this id. Without one it is the first that is sound, or the entry point if its piece prints; or else the first. */
export function chooseFunction(
  pieces: readonly Piece[],
  functionId: string | null,
  ops: Registry,
): FunctionEntry | undefined {
  const functions = outline(pieces);
  const isSound = ({ piece, func }: FunctionEntry): boolean => !faultOf(piece, func);
  const named = functions.find(({ id }) => id === functionId);
  const first = named ?? functions.find(isSound);
  if (named || !first || functions.length === 1 || !prints(first.piece, ops)) return first ?? functions[0];
  const ofPiece = functions.filter(({ piece }) => piece === first.piece);
  return entryPoints(ofPiece, ops).find(isSound) ?? first;
}

/** Why an op and what it holds cannot be run or validated, if so. */
export function faultOf(piece: Piece, op: Operation): Diagnostic | undefined {
  if (piece.diagnostics.length === 0) return undefined;
  let isDamaged = false;
  walk(op, ({ damaged }) => (isDamaged ||= damaged === true));
  return errorIn(piece, op) ?? (isDamaged ? piece.diagnostics[0] : undefined);
}
