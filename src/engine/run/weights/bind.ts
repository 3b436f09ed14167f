// Gives each `dense_resource` its data: the tensor of its name, else its blob in the text, else a stand-in.
import { chooseFunction, compileDocument } from '../../compile';
import type { FunctionEntry, Piece } from '../../compile';
import { F16, F32, F64, findFormat, isWholeFormat } from '../../formats';
import type { Format } from '../../formats';
import {
  CONSTANTS_LIMIT,
  LIMITS,
  bytesPerCode,
  childOps,
  elementCount,
  formatOf,
  isStatic,
  viewCodes,
  walk,
} from '../../ir';
import type { Codes, ElementsAttribute, LiftedConstants, Operation, Shape } from '../../ir';
import type { Registry } from '../../opdef';
import { RELEASES } from '../../releases';
import { reachableOps } from '../arguments/uses';
import { openHoles } from '../holes';
import type { RunRequest } from '../settings';
import { ELIDED, listSome } from './names';
import { ConstantFlow, drawStandIn } from './stand-ins';
import type { Recipe } from './stand-ins';

export interface Weight {
  readonly shape: Shape;
  readonly format: string;
  /** One code an element. Undefined where a link names data that is not at hand. */
  readonly bytes: Uint8Array | undefined;
  readonly sha256?: string;
}

/** By the name of the resource that each is for. */
export type Weights = ReadonlyMap<string, Weight>;

type Resource = ElementsAttribute & { readonly resource: string };

const isLarge = ({ resource, reference }: ElementsAttribute): boolean => (resource ?? reference) !== undefined;

function largeConstantsOf(op: Operation): [name: string, attribute: ElementsAttribute][] {
  return [...op.attributes].flatMap(([name, value]) =>
    value.kind === 'elements' && isLarge(value) ? [[name, value]] : [],
  );
}

const hasBlob = ({ codes, reference, fault }: ElementsAttribute): boolean =>
  (codes ?? reference ?? fault) !== undefined;

/** Exporters fold a reshape into a constant's type, so sizes of 1 may come or go, and a flat list fits any shape. */
function shapesFit(given: Shape, declared: Shape): boolean {
  const [from, to] = [given, declared].map((shape) => shape.filter((size) => size !== 1));
  return elementCount(given) === elementCount(declared) && (from!.length <= 1 || from!.join() === to!.join());
}

/** Weights are bound bit for bit, so only another name for the same bits will do. */
function typesFit(given: Format, declared: Format): boolean {
  if (given === declared) return true;
  if (!isWholeFormat(given) || bytesPerCode(given) !== bytesPerCode(declared)) return false;
  if (isWholeFormat(declared) && given.bits === declared.bits) return true;
  // Unsigned integers carry the codes of the types that numpy lacks.
  return !given.signed && given.bits >= declared.bits && ![F16, F32, F64].some((format) => format === declared);
}

function boundData({ resource, type }: Resource, format: Format, weight: Weight): Partial<ElementsAttribute> {
  const { shape, bytes, sha256 } = weight;
  const given = findFormat(weight.format);
  const misfit = (what: string): Partial<ElementsAttribute> => ({
    fault: `the weights' tensor '${resource}' ${what}, but dense_resource<${resource}> is ${type.text}`,
  });
  if (!shapesFit(shape, type.shape ?? [])) return misfit(`has the shape [${shape.join(', ')}]`);
  if (!given || !typesFit(given, format)) return misfit(`is ${weight.format}`);
  if (!bytes) return { fault: `the data of the weights' tensor '${resource}' is missing; give its file again` };
  if (bytes.length !== elementCount(shape) * bytesPerCode(format)) return misfit(`has ${bytes.length} bytes`);
  const codes = viewCodes(format, bytes);
  const isNarrower = given.bits > format.bits;
  const stray = isNarrower ? codes.findIndex((code: number | bigint) => code >= 2 ** format.bits) : -1;
  if (stray >= 0) return misfit(`has the code ${codes[stray]} at index ${stray}`);
  return { codes, contentKey: sha256 };
}

/** Its values are drawn when they are first read, which a run that reuses them never does. */
function standIn(attribute: Resource, recipe: Recipe, seed: number, name: string): ElementsAttribute {
  let codes: Codes | undefined;
  return {
    ...attribute,
    origin: 'stand-in',
    contentKey: JSON.stringify([seed, name, recipe]),
    get codes() {
      return (codes ??= drawStandIn(attribute.type, recipe, seed, name));
    },
  };
}

/**
 * Changes the module's attributes. What cannot be bound gets a `fault`, at which a run stops. With weights given, a
 * name that they lack is such a fault: a stand-in among real weights would look like a real result.
 */
export function bindWeights(module: Operation, ops: Registry, seed: number, weights: Weights = new Map()): void {
  const places: { op: Operation; name: string; attribute: Resource; format: Format }[] = [];
  const sizes = new Map<unknown, number>();
  walk(module, (op) => {
    for (const [name, attribute] of largeConstantsOf(op)) {
      const { resource, type } = attribute;
      const format = formatOf(type.element);
      if (!format || !isStatic(type.shape)) continue;
      const identity = resource === undefined || resource === ELIDED ? attribute : resource;
      sizes.set(identity, elementCount(type.shape ?? []) * bytesPerCode(format));
      if (resource !== undefined) places.push({ op, name, attribute: attribute as Resource, format });
    }
  });
  const bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const empty = places.filter(({ attribute }) => !hasBlob(attribute)).map(({ attribute }) => attribute.resource);
  const lacking = [...new Set(empty)].filter((name) => name !== ELIDED && !weights.has(name));
  let flow: ConstantFlow | undefined;
  const [recipes, elidedCounts] = [new Map<string, Recipe>(), new Map<string, number>()];

  const bound = (op: Operation, attribute: Resource, format: Format): ElementsAttribute => {
    const { resource, type } = attribute;
    const bare = { kind: 'elements', type, resource, codes: undefined } as const;
    if (bytes > LIMITS.constantBytes) {
      return { ...bare, fault: `the constants take ${Math.ceil(bytes / 2 ** 20)} MB, past ${CONSTANTS_LIMIT}` };
    }
    const weight = resource === ELIDED ? undefined : weights.get(resource);
    if (weight) return { ...bare, origin: 'weights', ...boundData(attribute, format, weight) };
    if (hasBlob(attribute)) return attribute;
    if (weights.size > 0 && resource !== ELIDED) {
      const rest = lacking.length > 1 ? `; in all they lack ${listSome(lacking)}` : '';
      return { ...bare, fault: `the weights have no tensor '${resource}', and the text has no data for it${rest}` };
    }
    if (resource === ELIDED) elidedCounts.set(type.text, (elidedCounts.get(type.text) ?? 0) + 1);
    const name = resource === ELIDED ? `${type.text} ${elidedCounts.get(type.text)}` : resource;
    flow ??= new ConstantFlow(module, ops);
    if (!recipes.has(name)) recipes.set(name, flow.recipeFor(op, type));
    return standIn(attribute, recipes.get(name)!, seed, name);
  };
  for (const { op, name, attribute, format } of places) {
    op.attributes = new Map(op.attributes).set(name, bound(op, attribute, format));
  }
}

/** Readies a piece of a request's text for a run. `data` is by hash. */
export function bindPiece(piece: Piece, request: RunRequest, data: LiftedConstants): void {
  const { ops } = RELEASES[request.release];
  const weights = request.weights?.map(
    (weight) => [weight.name, { ...weight, bytes: data.get(weight.sha256) }] as const,
  );
  openHoles(piece, ops);
  bindWeights(piece.module, ops, request.seed, new Map(weights));
}

export const piecesOf = ({ source, release }: RunRequest, data: LiftedConstants): Piece[] =>
  compileDocument(source, RELEASES[release], { anySpelling: true, constants: data });

/** The function that a request asks for, with its constants bound. */
export function boundFunction(request: RunRequest, data: LiftedConstants): FunctionEntry | undefined {
  const entry = chooseFunction(piecesOf(request, data), request.functionId, RELEASES[request.release].ops);
  if (entry) bindPiece(entry.piece, request, data);
  return entry;
}

/** A resource or a lifted constant, as a run found it. */
export interface ConstantSummary {
  /** That of its resource, or else of its value. */
  readonly name: string;
  readonly type: string;
  readonly bytes: number;
  readonly origin: NonNullable<ElementsAttribute['origin']> | 'text';
  readonly fault: string | undefined;
}

/** Those that a function can reach, the initial values of variables included. */
export function summarizeConstants({ func, piece }: FunctionEntry, ops: Registry): ConstantSummary[] {
  const declarations = childOps(piece.module).filter(({ regions }) => regions.length === 0);
  return [...declarations, ...reachableOps(func, ops)].flatMap((op) =>
    largeConstantsOf(op).map(([, { resource = ELIDED, type, origin = 'text' as const, fault }]) => {
      const format = formatOf(type.element);
      const bytes = format ? elementCount(type.shape ?? []) * bytesPerCode(format) : 0;
      const name = resource === ELIDED ? (op.results[0]?.name ?? resource) : resource;
      return { name, type: type.text, bytes, origin, fault };
    }),
  );
}
