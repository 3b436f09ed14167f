// A .tosa flatbuffer as MLIR text.
import { compile } from '../compile';
import type { LiftedText } from '../data/lift';
import { readTosaModule } from '../data/tosa-file/module';
import { DEFAULT_RELEASE, RELEASE_IDS } from '../opdef';
import type { ReleaseId } from '../opdef';
import { releaseOf } from '../run';
import { printModule } from '../syntax';

export interface OpenedTosaFile extends LiftedText {
  /** The release whose spelling the text has. */
  readonly release: ReleaseId;
  /** A later release, if only that accepts the model; otherwise the same. */
  readonly acceptedBy: ReleaseId;
}

export interface TosaFileOptions {
  /** Without it, the default release, or a later one if only that accepts the model. */
  readonly release?: ReleaseId;
  /** Names a large constant's data. Without it they are numbered. */
  readonly keyOf?: (data: Uint8Array) => string;
}

/** Throws a DataError for a damaged file, or one of another version. */
export function openTosaFile(file: Uint8Array, options: TosaFileOptions = {}): OpenedTosaFile {
  let count = 0;
  const { module, constants } = readTosaModule(file, options.keyOf ?? (() => String(count++)));
  const textIn = (release: ReleaseId): string =>
    `${printModule(module, { ...releaseOf(release), keepNames: true }).trimEnd()}\n`;
  const wanted = options.release ?? DEFAULT_RELEASE;
  const acceptedBy =
    [wanted, ...RELEASE_IDS.slice(RELEASE_IDS.indexOf(wanted) + 1)].find(
      (id) => compile(textIn(id), releaseOf(id), { split: false })[0]!.diagnostics.length === 0,
    ) ?? wanted;
  const release = options.release ?? acceptedBy;
  return { source: textIn(release), constants, release, acceptedBy };
}
