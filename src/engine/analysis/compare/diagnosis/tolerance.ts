// Whether the TOSA specification accepts a cast's results. It allows more than its pseudocode computes.
import {
  E4M3FN,
  MX_ELEMENT_FORMATS,
  SATURATING,
  createRounder,
  createScaleChooser,
  gapAt,
  isNegative,
  valueTable,
} from '../../../formats';
import type { FloatFormat, Format } from '../../../formats';
import { coordinatesOf } from '../../../tensor';
import { CAST_TARGETS } from '../program';
import { largestAt } from './case';
import type { KernelCase } from './case';
import type { Convention } from './conventions';

interface Rejection {
  readonly of: 'element' | 'scale';
  readonly coordinates: readonly number[];
  readonly input: number;
  readonly found: number;
}

export type TosaVerdict =
  | { readonly kind: 'not-judged'; readonly reason: string }
  | { readonly kind: 'accepted' }
  | { readonly kind: 'rejected'; readonly count: number; readonly first: Rejection };

/** Rounding to nearest and toward zero both pass. Overflow must not saturate. */
function acceptsFloatCast(format: FloatFormat, x: number, found: number): boolean {
  if (Number.isNaN(x)) return Number.isNaN(found);
  const [magnitude, result] = [Math.abs(x), Math.abs(found)];
  const ulp = gapAt(format, x);
  const mayOverflow = magnitude >= format.max + ulp / 2;
  if (Number.isNaN(found)) return mayOverflow && format.specials !== 'ieee';
  if (isNegative(found) !== isNegative(x)) return false;
  if (result === Infinity) return mayOverflow;
  if (result === 0 && format.bits === 16 && magnitude < format.minNormal) return true;
  return magnitude > format.max ? magnitude - result < ulp : result >= magnitude - ulp && result <= magnitude + ulp / 2;
}

/**
 * The input over the kernel's own scale is within an ulp, or two for E4M3, of the kernel's element. The ulp is that of
 * the element, so a scale that is far too small cannot widen it.
 */
function acceptsBlockElement(format: Format, scaled: number, found: number): boolean {
  return Number.isFinite(found) && Math.abs(scaled - found) <= gapAt(format, found) * (format === E4M3FN ? 2 : 1);
}

function whyNotJudged({ run: { kind }, element, scales }: KernelCase): string | undefined {
  if (kind === 'cast') {
    return CAST_TARGETS.includes(element) ? undefined : `TOSA has no plain cast to ${element.name}`;
  }
  if (kind !== 'mx') return 'TOSA has no such cast';
  if (!MX_ELEMENT_FORMATS.includes(element)) return `TOSA has no block-scaled ${element.name}`;
  return scales ? undefined : "the check needs the kernel's scales too";
}

/** `layout` says only how the output is read; its codes are taken to be of the format that the user named. */
export function judgeByTosa(kernelCase: KernelCase, layout: Convention): TosaVerdict {
  const reason = whyNotJudged(kernelCase);
  if (reason) return { kind: 'not-judged', reason };
  const { element, blocking, scales, output } = kernelCase;
  const { values: inputs, shape } = kernelCase.run.inputs;
  const [table, nearest] = [valueTable(element), createRounder(element, SATURATING)];
  const referenceScale = createScaleChooser(element, 'tosa');
  /** A value that the format cannot hold is no result of a cast. */
  const isHeld = (found: number): boolean => !Number.isFinite(found) || nearest(found) === found;
  const elementAt = (place: number, scale: number): number => {
    if (layout.output === 'codes') return table[kernelCase.codeAt(layout, place)]!;
    const factor = layout.output === 'reconstructed' ? scale : 1;
    const written = output.values![place]!;
    // A few printed digits may stand for several elements, and the kernel has the benefit of the doubt.
    const meant = [nearest(inputs[place]! / scale), nearest(written / factor)];
    const isWritten = (x: number): boolean =>
      isNegative(x) === isNegative(written) && output.agrees(written, x * factor);
    return meant.find(isWritten) ?? written / factor;
  };
  const accepts = (x: number, scale: number, found: number): boolean => {
    if (!isHeld(found)) return false;
    if (scales) return acceptsBlockElement(element, x / scale, found);
    return element.kind === 'float' ? acceptsFloatCast(element, x, found) : Number.isNaN(x) || found === nearest(x);
  };

  const places = new Int32Array(blocking.capacity);
  let count = 0;
  let first: Rejection | undefined;
  for (let block = 0; block < blocking.count; block++) {
    const length = blocking.locate(block, places);
    const scale = scales?.[block] ?? 1;
    const largest = largestAt(inputs, places, length);
    const reference = scales ? referenceScale(largest) : 1;
    if (Number.isNaN(reference)) continue;
    // An ulp of a power of two with no mantissa is the number itself.
    if (!(scale > 0 && scale <= 2 * reference)) {
      count += length;
      first ??= { of: 'scale', coordinates: coordinatesOf(blocking.scaleShape, block), input: largest, found: scale };
      continue;
    }
    for (const place of places.subarray(0, length)) {
      const [input, found] = [inputs[place]!, elementAt(place, scale)];
      if (accepts(input, scale, found)) continue;
      count++;
      first ??= { of: 'element', coordinates: coordinatesOf(shape, place), input, found: found * scale };
    }
  }
  return first ? { kind: 'rejected', count, first } : { kind: 'accepted' };
}
