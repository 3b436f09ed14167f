// Which functions of a text are held against which.
import { describeDump, outline } from '../../compile';
import type { Piece } from '../../compile';
import { bindPiece, piecesOf } from '../../run';
import type { DataByHash, RunRequest } from '../../run';
import { LineMap } from '../../syntax/lit';
import { Side } from './side';

export interface Text {
  readonly request: RunRequest;
  readonly pieces: readonly Piece[];
  readonly sides: readonly Side[];
}

export function readText(request: RunRequest, data: DataByHash): Text {
  const pieces = piecesOf(request, data);
  for (const piece of pieces) bindPiece(piece, request, data);
  return { request, pieces, sides: outline(pieces).map((entry) => new Side(request, entry)) };
}

export interface SidePair {
  readonly before: Side;
  readonly after: Side;
  /** In a pass dump, the passes that ran between the two. */
  readonly passes?: readonly string[];
}

export interface Pairing {
  readonly pairs: readonly SidePair[];
  /** Sentences on what is not compared. */
  readonly passedOver: readonly string[];
}

const nameOf = ({ entry }: Side): string => entry.name;

/** By name; or in order, if no name is shared and there are equally many. */
export function pairLists(before: readonly Side[], after: readonly Side[]): Pairing {
  const left = [...after];
  const isByPlace = before.length === after.length && !before.some((side) => after.map(nameOf).includes(nameOf(side)));
  const pairs = before.flatMap((side) => {
    const place = isByPlace ? 0 : left.findIndex((other) => nameOf(other) === nameOf(side));
    return place < 0 ? [] : { before: side, after: left.splice(place, 1)[0]! };
  });
  const alone = (side: Side, text: string): string => `${side.entry.label} is only in the ${text} text.`;
  const unpaired = before.filter((side) => !pairs.some((pair) => pair.before === side));
  return {
    pairs,
    passedOver: [...unpaired.map((side) => alone(side, 'first')), ...left.map((side) => alone(side, 'second'))],
  };
}

/** A dump before a pass is changed by that pass, and one after a pass has been. `pieces` starts and ends at the pair. */
function passesWithin(pieces: readonly Piece[]): string[] {
  const passes = pieces.flatMap(({ span: { dump } }, place) => {
    const hasRun = dump?.when === 'before' ? place < pieces.length - 1 : dump?.when === 'after' && place > 0;
    return hasRun ? dump!.pass : [];
  });
  return [...new Set(passes)];
}

/** Each function against the last piece before it in which it could run. */
export function pairPieces({ request, pieces, sides }: Text, isWanted: (side: Side) => boolean = () => true): Pairing {
  const names = sides.map(nameOf);
  const sidesIn = (piece: Piece): Side[] => sides.filter(({ entry }) => entry.piece === piece);
  if (new Set(names).size === names.length) {
    const lists = pieces.map(sidesIn).filter(({ length }) => length > 0);
    const pairs = lists.slice(1).flatMap((list, i) => pairLists(lists[i]!, list).pairs);
    return { pairs: pairs.filter(({ before }) => isWanted(before)), passedOver: [] };
  }
  const [pairs, passedOver, latest] = [[] as SidePair[], [] as string[], new Map<string, Side>()];
  const lines = new LineMap(request.source);
  for (const piece of pieces) {
    const own = sidesIn(piece);
    if (own.length === 0 && piece.span.dump)
      passedOver.push(
        `The piece ${describeDump(piece)} (line ${lines.position(piece.span.start).line}) has no function that can run.`,
      );
    for (const after of own.filter(isWanted)) {
      const [before, { obstacle }] = [latest.get(nameOf(after)), after];
      if (obstacle !== undefined) {
        passedOver.push(`${after.entry.label} is passed over: it ${obstacle}.`);
        continue;
      }
      latest.set(nameOf(after), after);
      if (!before && piece.span.dump?.when === 'after')
        passedOver.push(
          `The text lacks @${nameOf(after)} before ${piece.span.dump.pass}, so that pass is not checked.`,
        );
      if (!before) continue;
      const between = pieces
        .slice(pieces.indexOf(before.entry.piece), pieces.indexOf(piece) + 1)
        .filter((other) => sidesIn(other).length === 0 || sidesIn(other).map(nameOf).includes(nameOf(after)));
      pairs.push({ before, after, passes: passesWithin(between) });
    }
  }
  return { pairs, passedOver };
}

const typesOf = ({ arguments: given, returned }: Side): string =>
  [given, returned].map((values) => values.map(({ type }) => type.text).join()).join(' -> ');

/** The first two that take and give the same types. */
export function findLikePair(sides: readonly Side[]): SidePair | undefined {
  const firsts = new Map<string, Side>();
  for (const after of sides.filter(({ returned }) => returned.length > 0)) {
    const before = firsts.get(typesOf(after));
    if (before) return { before, after };
    firsts.set(typesOf(after), after);
  }
  return undefined;
}
