// For tests, and for the script that records what each older LLVM's own lowering gives.
import { findFormat, roundExact } from '../../formats';
import { allocateCodes, elementCount, setCode } from '../../ir';

export const OLDER_VERSIONS = [15, 16, 17, 19, 20, 21] as const;

interface Input {
  readonly shape: number[];
  readonly format: string;
  readonly bytes: Uint8Array;
}

/** Small numbers in a scattered order. The floats are quarters, so that no order of summing rounds. */
function inputOf(sizes: string, name: string, position: number): Input {
  const [shape, format] = [sizes.split('x').slice(0, -1).map(Number), findFormat(name)!];
  const codes = allocateCodes(format, elementCount(shape));
  for (let i = 0; i < codes.length; i++) {
    const step = ((7 * i + 5 * position + 3) % 23) - 11;
    setCode(codes, i, roundExact(format, format.kind === 'float' ? step / 4 : step * 11).code);
  }
  return { shape, format: name, bytes: new Uint8Array(codes.buffer) };
}

/** Each function of a fixture as a text of its own, with the data for its arguments. */
export function functionsOf(fixture: string): { name: string; text: string; inputs: Map<string, Input> }[] {
  return Array.from(fixture.matchAll(/^func\.func @(\w+)\((.*?)\).*?^\}/gms), ([text, name, parameters]) => ({
    name: name!,
    text,
    inputs: new Map(
      [...parameters!.matchAll(/tensor<((?:\d+x)*)(\w+)>/g)].map(([, sizes, element], i) => [
        String(i),
        inputOf(sizes!, element!, i),
      ]),
    ),
  }));
}
