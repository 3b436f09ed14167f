import { readFileSync } from 'node:fs';
import { EXAMPLE_DATA } from '.';
import type { ExampleFile } from '.';

export const readExampleFile = (name: ExampleFile): Uint8Array =>
  new Uint8Array(readFileSync(new URL(name, import.meta.url)));

export const DIGITS_FILE = readExampleFile('digits.safetensors');

export const DIGITS_DATA = new Map(
  Array.from(EXAMPLE_DATA, ([sha256, [name, ...range]]) => [sha256, readExampleFile(name).slice(...range)]),
);
