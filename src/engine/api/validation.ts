import { faultOf, markBeyondUpstream } from '../compile';
import type { OptFlags, Piece } from '../compile';
import type { Diagnostic, Operation } from '../ir';
import type { Release, Target, ValidationOptions } from '../opdef';
import { attachRefuses, parseTargetOptions, parseValidationOptions, validateModule } from '../target';

/** A run of `-tosa-validate`. Without a target it uses the module's own, or upstream's default. */
export interface Validation {
  readonly target?: Target;
  readonly options: ValidationOptions;
}

export function validationOfFlags(
  { attachTarget, validate }: OptFlags,
  release: Release,
): { validation?: Validation; error?: string } {
  const attached = attachTarget === undefined ? { target: undefined } : parseTargetOptions(attachTarget, release);
  if ('error' in attached) return attached;
  if (validate === undefined && !(attached.target && attachRefuses(attached.target, release))) return {};
  const parsed = parseValidationOptions(validate ?? '', release);
  return 'error' in parsed ? parsed : { validation: { target: attached.target, options: parsed.options } };
}

/** The piece's module without the functions that have errors. */
export function soundPartOf(piece: Piece): Operation {
  const { module } = piece;
  const body = module.regions[0]?.blocks[0];
  if (!body || piece.diagnostics.length === 0) return module;
  const operations = body.operations.filter((op) => !faultOf(piece, op));
  return { ...module, regions: [{ parent: module, blocks: [{ ...body, operations }] }] };
}

/** All of a piece's errors. MLIR validates nothing once anything has failed; we still validate the other functions. */
export function diagnose(piece: Piece, release: Release, validation: Validation | undefined): Diagnostic[] {
  const found = validation ? validateModule(soundPartOf(piece), release, validation.target, validation.options) : [];
  return [...piece.diagnostics, ...(piece.diagnostics.length > 0 ? found.map(markBeyondUpstream) : found)];
}
