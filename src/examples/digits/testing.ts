import { readFileSync } from 'node:fs';
import { DIGITS_PLACES } from '.';

export const DIGITS_FILE = new Uint8Array(readFileSync(new URL('digits.safetensors', import.meta.url)));

export const DIGITS_DATA = new Map(
  Array.from(DIGITS_PLACES, ([sha256, place]) => [sha256, DIGITS_FILE.slice(...place)]),
);
