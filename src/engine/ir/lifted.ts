// A large constant is lifted out of the text, and this short reference stands in place of its hex digits:
// `"0x[4096 bytes #KEY]"`. Saved work and links hold references, so their spelling must never change.
import { LIMITS } from './limits';

/** The data of lifted constants, by key. Outside the library, a key is the data's SHA-256. */
export type LiftedConstants = ReadonlyMap<string, Uint8Array>;

export interface Reference {
  /** The digits that stay in the text: the alignment that starts a resource's blob. */
  readonly lead: string;
  /** In bytes. */
  readonly size: number;
  readonly key: string;
  /** How the file wrote its digits, so that it can be written back as it was. */
  readonly isLowerCase: boolean;
}

/** `start` and `end` take in the quotes. */
export interface PlacedReference extends Reference {
  readonly start: number;
  readonly end: number;
}

/** With its quotes. */
export function printReference({ lead, size, key, isLowerCase }: Reference): string {
  return `"0x${lead}[${size} bytes${isLowerCase ? ' lowercase' : ''} #${key}]"`;
}

const REFERENCE = /"0x([\dA-Fa-f]{8})?\[([1-9]\d{0,14}) bytes( lowercase)? #([\da-f]{1,64})\]"/g;

export function referencesIn(source: string): PlacedReference[] {
  return Array.from(source.matchAll(REFERENCE), ({ 0: written, 1: lead = '', 2: size, 3: lower, 4: key, index }) => ({
    lead,
    size: Number(size),
    key: key!,
    isLowerCase: lower !== undefined,
    start: index,
    end: index + written.length,
  }));
}

/** How many characters longer the file is than the text, for this reference. */
export const lengthLifted = ({ lead, size, start, end }: PlacedReference): number =>
  '"0x"'.length + lead.length + 2 * size - (end - start);

export const CONSTANTS_LIMIT = `the limit of ${LIMITS.constantBytes / 2 ** 30} GiB`;

/** Why a text is too large to be read, if it is. */
export function sizeRefusal(source: string): string | undefined {
  if (source.length > LIMITS.sourceLength) return `the text is past the limit of ${LIMITS.sourceLength / 2 ** 20} MB`;
  const bytes = referencesIn(source).reduce((sum, { size }) => sum + size, 0);
  return bytes > LIMITS.constantBytes ? `the constants are past ${CONSTANTS_LIMIT}` : undefined;
}
