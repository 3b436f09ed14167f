import { LIMITS } from '../../engine/api/constants';

/** Reads `4x?x8`, `[4, 8]` and the like, with null for a `?`. Undefined if the text is anything else. */
export function readWholeNumbers(text: string): (number | null)[] | undefined {
  const words = text.split(/[\s,;x×()[\]]+/i).filter(Boolean);
  if (words.length > LIMITS.dataRank || !words.every((word) => /^(\d{1,15}|\?)$/.test(word))) return undefined;
  return words.map((word) => (word === '?' ? null : Number(word)));
}
